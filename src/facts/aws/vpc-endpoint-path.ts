// A VPC endpoint as a hop on the way to a service.
import { clientOf, clientsIn, ENTRANCES } from "../../model/paths/entrances.ts";
import { filtersOf, rulesFor } from "../../model/paths/filters.ts";
import { isIsolated } from "../../model/paths/hops/egress.ts";
import { createdHere } from "../../model/paths/named.ts";
import { isBare } from "../../model/paths/subnets.ts";
import { UNKNOWN_KEY, type Relation } from "../../model/resources/model.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type { Setting } from "../../model/resources/setting.ts";
import type { Attachments, Entrance, Named, Sibling } from "../../model/schema/facts.ts";
import { tableNamedBy } from "./routes.ts";
import { groupNamedBy } from "./security-groups.ts";
import { isInterface, serviceOf, VPC_ENDPOINT } from "./vpc-endpoint-addresses.ts";
import { subnetNamedBy, vpcNamedBy } from "./types.ts";

/** The setting that turns private DNS on, in the endpoint or in a resource of its own. */
export function privateDnsOn(endpoint: Resource): Setting | undefined {
  const owners = [endpoint, ...endpoint.referrers("aws_vpc_endpoint_private_dns", "vpc_endpoint_id")];
  return owners.map((owner) => owner.get("private_dns_enabled")).find((flag) => flag.isOn());
}

export function isGateway(endpoint: Resource): boolean {
  const type = endpoint.get("vpc_endpoint_type");
  return !type.isWritten || type.is("Gateway");
}

/** The associations whose endpoint is not known, as when a key with an unknown part picks it. */
const strays = (type: string): Relation => ({
  name: `stray ${type}`,
  applies: (other) => other === type,
  keysOf: (association) => (association.get("vpc_endpoint_id").referent(VPC_ENDPOINT) ? [] : [UNKNOWN_KEY]),
});

/** A stack that reads the outputs hardly places an endpoint in the subnets or tables of this one. */
function isLeftToOthers(endpoint: Resource, what: string): boolean {
  if (endpoint.goesToUnreadModule) return true;
  if (!endpoint.hasUse({ name: "output of an id", by: ({ role }) => role === "output", attributes: ["id"] }))
    return false;
  const network = vpcNamedBy(endpoint.get("vpc_id"));
  const vpc = createdHere(network);
  const hasOwn = vpc !== undefined && what !== "security_group" && vpc.referrers(`aws_${what}`, "vpc_id").length > 0;
  return !hasOwn || endpoint.isForeign || isBare(network);
}

/** Terraform 0.11 took a list inside a list for its elements. */
const flattened = (item: Setting): Setting[] => (item.value.kind === "list" ? item.each : [item]);

/** `what` is `subnet`, `route_table` or `security_group`. A list that is left out keeps what the base attached. */
function attachments(endpoint: Resource, what: string, name: (item: Setting) => Named | undefined): Attachments {
  const type = `aws_vpc_endpoint_${what}_association`;
  const setting = endpoint.get(`${what}_ids`);
  const kept = setting.isWritten ? [] : (endpoint.previous?.all(`${what}_ids`) ?? []);
  const separate = endpoint.referrers(type, "vpc_endpoint_id");
  return {
    setting,
    items: [...setting.each.flatMap(flattened), ...kept, ...separate.map((each) => each.get(`${what}_id`))].flatMap(
      (item) => {
        const named = name(item);
        return named ? [{ ...named, setting: item }] : [];
      },
    ),
    // A list that is written removes all others at each apply.
    get mayGrow() {
      const isUnlinked = (): boolean =>
        endpoint.isReferredTo(new RegExp(`^${type}$`)) &&
        (separate.length === 0 || endpoint.model.has(strays(type), UNKNOWN_KEY));
      return setting.isEmpty && (isLeftToOthers(endpoint, what) || isUnlinked());
    },
  };
}

/** These do not speak HTTPS, or not only. */
const OTHER_PORTS =
  /^(email-smtp|iot\.|elasticfilesystem|storagegateway|datasync|transfer\.|cassandra|dsql|elastic-inference|appstream|redshift)/;

/** https://docs.aws.amazon.com/ses/latest/dg/smtp-connect.html */
const MAIL_PORTS = [587, 465, 2587, 2465, 25];

/** Any of them will do. */
const mailPortOf = ({ items }: Attachments): number | undefined =>
  MAIL_PORTS.find((port) => rulesFor(filtersOf(items) ?? [], "in", port).length > 0) ?? MAIL_PORTS[0];

function filterOf(endpoint: Resource, service: string | undefined, network: Named | undefined): Entrance["filter"] {
  const groups = attachments(endpoint, "security_group", groupNamedBy);
  const usesDefault = groups.items.length === 0 && network?.resource && !groups.setting.isIgnored;
  // S3 also answers plain HTTP, as a load balancer in front of its endpoint uses.
  const isHttps = service !== undefined && !OTHER_PORTS.test(service) && (service !== "s3" || privateDnsOn(endpoint));
  return {
    setting: groups.setting,
    items: usesDefault ? [{ ...network, setting: groups.setting }] : groups.items,
    port: isHttps ? 443 : service === "email-smtp" ? mailPortOf(groups) : undefined,
    get mayGrow() {
      return groups.mayGrow;
    },
    get takesName() {
      return privateDnsOn(endpoint) !== undefined;
    },
  };
}

/** What a client of one service must reach too, and why. */
const SIBLINGS: Readonly<Record<string, readonly (readonly [part: string, why: string])[]>> = {
  ssm: [["ssmmessages", "The agent opens its sessions through `ssmmessages`"]],
  "ecr.api": [["ecr.dkr", "Images are pulled from `ecr.dkr`"]],
  "ecr.dkr": [
    ["ecr.api", "A pull first asks `ecr.api` for a token"],
    ["s3", "Image layers are downloaded from S3"],
  ],
};

/** Whether a variable picks the services, so that its caller may have the others elsewhere. */
const isOptional = (endpoint: Resource): boolean => endpoint.get("service_name").comesFromDefault;

function siblingsOf(endpoint: Resource, service: string, network: Named | undefined): Entrance["siblings"] {
  return (SIBLINGS[service] ?? []).map(([part, why]) => ({
    part,
    flaw(): ReturnType<Sibling["flaw"]> {
      const vpc = createdHere(network);
      const advice = {
        severity: "warning",
        help: `Add an endpoint for \`${part}\`.`,
        settings: [endpoint.get("service_name")],
      } as const;
      // `ssm` is of use alone, to those that read parameters.
      if (!vpc && service !== "ssm")
        return {
          ...advice,
          mayBeSupplied: true,
          consequence: `Private clients cannot use \`${service}\` through ${endpoint.label} alone.`,
          cause: `${why}, and this code has no endpoint for \`${part}\`.`,
        };
      if (!isIsolated(vpc) || isBare(network)) return undefined;
      // A stack that reads the outputs hardly completes the endpoints of this one, unless it is for a hub.
      if (
        vpc.isExported &&
        (vpc.facts.network?.(vpc).isJoined || vpc.facts.network?.(vpc).canBeJoined || isOptional(endpoint))
      )
        return undefined;
      // A client that needs the sibling has a hop of its own, and `ssm` alone serves those that read parameters.
      // One that pulls images and does not need it is on an old platform of Fargate.
      const isSettled = clientsIn(endpoint, network).some((client) =>
        clientOf(client)?.needs?.some((each) => each === part || (each === "ecr.dkr" && part === "ecr.api")),
      );
      const hasAgentEndpoint = (): boolean =>
        endpoint.model.find(ENTRANCES, vpc.id).some((each) => serviceOf(each) === "ec2messages");
      if (isSettled || (service === "ssm" && !hasAgentEndpoint())) return undefined;
      return {
        ...advice,
        consequence: `Private clients in ${vpc.label} cannot use \`${service}\` through ${endpoint.label} alone.`,
        cause: `${why}, and the network has neither an endpoint for \`${part}\` nor a way out.`,
      };
    },
  }));
}

export function entrance(endpoint: Resource): Entrance {
  const [part, network] = [serviceOf(endpoint), vpcNamedBy(endpoint.get("vpc_id"))];
  return {
    service: undefined,
    leadsTo: part && !endpoint.get("service_name").isSecret ? `\`${part}\`` : "its service",
    scope: network?.key,
    part,
    network,
    get subnets() {
      const isPlaced = !isInterface(endpoint) || !endpoint.get("subnet_configuration").isEmpty;
      return isPlaced ? undefined : attachments(endpoint, "subnet", subnetNamedBy);
    },
    get routeTables() {
      // A stand-in has none of the associations that the real module makes.
      if (!isGateway(endpoint) || (endpoint.isStandIn && !endpoint.get("route_table_ids").written?.attribute))
        return undefined;
      return Object.assign(attachments(endpoint, "route_table", tableNamedBy), {
        isForAll: part === "s3",
        chosenBy: [endpoint.get("vpc_endpoint_type")].filter(({ isWritten }) => isWritten),
      });
    },
    get filter() {
      return isInterface(endpoint) ? filterOf(endpoint, part, network) : undefined;
    },
    siblings: part === undefined ? [] : siblingsOf(endpoint, part, network),
  };
}
