// The VPC endpoints that AWS refuses to make.
import { dnsName, MANAGED_ZONES } from "../../model/paths/dns.ts";
import { entranceOf, ENTRANCES, twinsOf } from "../../model/paths/entrances.ts";
import { createdHere, isSame } from "../../model/paths/named.ts";
import { tooEarly } from "../../model/paths/order.ts";
import { addBlock, removeAttribute, setTo, type Remedy } from "../../model/remedies/remedies.ts";
import { UNKNOWN_KEY } from "../../model/resources/model.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type { Conflict, Reason, Rejection } from "../../model/schema/facts.ts";
import { misreferences } from "../references.ts";
import { sharedZone } from "./placement/zones.ts";
import { GROUP } from "./security-groups.ts";
import { serviceNameConflicts } from "./service-names.ts";
import { regionEvidenceOf, regionOfProvider, SUBNET, VPC, vpcNamedBy } from "./types.ts";
import { isInterface, serviceOf } from "./vpc-endpoint-addresses.ts";
import { isGateway, privateDnsOn } from "./vpc-endpoint-path.ts";

const API = "https://docs.aws.amazon.com/AWSEC2/latest/APIReference/API_CreateVpcEndpoint.html";
const S3 = "https://docs.aws.amazon.com/AmazonS3/latest/userguide/privatelink-interface-endpoints.html";
const GATEWAY_SERVICES = ["s3", "dynamodb", "s3express"];
const INBOUND_ONLY = "dns_options.private_dns_only_for_inbound_resolver_endpoint";

function wrongType(endpoint: Resource): Reason | undefined {
  const [type, service] = [endpoint.get("vpc_endpoint_type"), serviceOf(endpoint)];
  if (service === undefined || GATEWAY_SERVICES.includes(service) || !isGateway(endpoint)) return undefined;
  return {
    cause: `It is a gateway endpoint${type.isWritten ? "" : " by default"}, and only S3 and DynamoDB have those.`,
    help: 'Set `vpc_endpoint_type = "Interface"`, and give it subnets.',
    settings: [type, endpoint.get("service_name")],
    fixes: [setTo(type, '"Interface"')],
  };
}

function wrongArguments(endpoint: Resource): Reason | undefined {
  const type = endpoint.get("vpc_endpoint_type");
  const isListed = (name: string): boolean => endpoint.get(name).value.kind === "list" && !endpoint.get(name).isEmpty;
  if (isInterface(endpoint) && isListed("route_table_ids")) {
    const fixes = [endpoint.outerCall ? undefined : removeAttribute(endpoint.block, "route_table_ids")];
    const cause = "It is an interface endpoint, and only a gateway endpoint takes route tables.";
    return { cause, help: "Remove `route_table_ids`.", settings: [endpoint.get("route_table_ids"), type], fixes };
  }
  if (!isGateway(endpoint) || wrongType(endpoint)) return undefined;
  const name =
    ["subnet_ids", "security_group_ids"].find(isListed) ??
    ["private_dns_enabled", INBOUND_ONLY].find((each) => endpoint.get(each).isOn());
  if (name === undefined) return undefined;
  return {
    cause: `It is a gateway endpoint${type.isWritten ? "" : " by default"}, and only an interface endpoint takes \`${name}\`.`,
    help: `Remove \`${name}\`, or set \`vpc_endpoint_type = "Interface"\`.`,
    settings: [endpoint.get(name), type],
  };
}

/** The setting that turns private DNS on, where S3 then keeps it for inbound resolvers, which is AWS's default. */
function needsGateway(endpoint: Resource): Reason["settings"] | undefined {
  const on = serviceOf(endpoint) === "s3" && isInterface(endpoint) ? privateDnsOn(endpoint) : undefined;
  const hasOptions = !endpoint.get("dns_options").isEmpty && endpoint.provider.is(">= 5.7");
  const isInboundOnly = on && endpoint.get(INBOUND_ONLY).isOn(!hasOptions);
  return isInboundOnly ? [on, endpoint.get(INBOUND_ONLY)] : undefined;
}

const WHY_GATEWAY = "Private DNS for S3 serves only inbound resolvers by default, which needs a gateway endpoint";
const OR_FOR_ALL = "or set `private_dns_only_for_inbound_resolver_endpoint = false` in `dns_options`";

function serveAllClients(endpoint: Resource): Remedy | undefined {
  if (endpoint.outerCall ?? endpoint.get("dns_options").block) return setTo(endpoint.get(INBOUND_ONLY), "false");
  const text = "dns_options {\n  private_dns_only_for_inbound_resolver_endpoint = false\n}";
  return addBlock(endpoint, "Give every client in the VPC the private name.", text);
}

function withoutGateway(endpoint: Resource): Rejection | undefined {
  const settings = needsGateway(endpoint);
  const vpc = settings && createdHere(vpcNamedBy(endpoint.get("vpc_id")));
  if (!settings || !vpc || vpc.goesToUnreadModule || twinsOf(endpoint).some(isGateway)) return undefined;
  // A stack that reads the outputs can have added the gateway, but hardly where this one makes the other endpoints.
  const isUncertain = vpc.isExported && !vpc.isNew;
  if (isUncertain && endpoint.model.find(ENTRANCES, vpc.id).length < 2) return undefined;
  const mayBeOne = (other: Resource): boolean => isGateway(other) && (entranceOf(other)?.part ?? "s3") === "s3";
  if ([vpc.id, UNKNOWN_KEY].some((key) => endpoint.model.find(ENTRANCES, key).some(mayBeOne))) return undefined;
  return {
    cause: `${WHY_GATEWAY}, and ${vpc.label} has none.`,
    help: `Add a gateway endpoint for S3, ${OR_FOR_ALL}.`,
    settings,
    fixes: [serveAllClients(endpoint)],
    isUncertain,
  };
}

function beforeGateway(endpoint: Resource): Reason | undefined {
  const settings = needsGateway(endpoint);
  const gateways = settings ? twinsOf(endpoint).filter(isGateway) : [];
  const reason = settings && tooEarly(endpoint.whole, gateways, WHY_GATEWAY);
  return reason && { ...reason, help: `Add that to its \`depends_on\`, ${OR_FOR_ALL}.`, settings };
}

function nameTaken(endpoint: Resource): Reason | undefined {
  const on = isInterface(endpoint) ? privateDnsOn(endpoint) : undefined;
  if (!on) return undefined;
  // The same service in another region has another name.
  const isSameName = (other: Resource): boolean => {
    const [own, its] = [endpoint, other].map((each) => each.get("service_name").text);
    return own !== undefined && its !== undefined
      ? own === its
      : ![endpoint, other].some((each) => each.get("service_region").isWritten);
  };
  const twin = twinsOf(endpoint).find(
    (other) => other.address < endpoint.address && isInterface(other) && privateDnsOn(other) && isSameName(other),
  );
  const vpc = vpcNamedBy(endpoint.get("vpc_id"));
  const service = endpoint
    .get("service_name")
    .text?.replace(/^com\.amazonaws\./, "")
    .split(".")
    .reverse()
    .join(".");
  const zone = endpoint.model
    .find(MANAGED_ZONES, `${service}.amazonaws.com`)
    .find(
      (each) =>
        dnsName(each.get("name")) && each.all("vpc").some((block) => vpcNamedBy(block.get("vpc_id"))?.key === vpc?.key),
    );
  const rival = twin ?? zone;
  return (
    rival && {
      cause: `Its private DNS needs the service's name, which ${rival.label} already has in that VPC.`,
      help: "Keep only one of the two for that name.",
      settings: [on, rival.whole],
    }
  );
}

function twiceInZone(endpoint: Resource): Reason | undefined {
  return isInterface(endpoint) ? sharedZone(endpoint.get("subnet_ids")) : undefined;
}

function fromOtherVpc(endpoint: Resource): Reason | undefined {
  const vpc = vpcNamedBy(endpoint.get("vpc_id"));
  for (const [name, type] of [
    ["subnet_ids", SUBNET],
    ["security_group_ids", GROUP],
  ] as const) {
    for (const item of vpc?.resource?.type === VPC && isInterface(endpoint) ? endpoint.all(name) : []) {
      const home = item.referent(type)?.get("vpc_id");
      const other = vpcNamedBy(home);
      const isElsewhere = home && (other ? vpc && createdHere(other) && isSame(vpc, other) === false : type === GROUP);
      if (!isElsewhere || home.resource.isStandIn) continue;
      const cause = `${home.resource.label} is in ${other ? "another" : "the default"} VPC, and not in the endpoint's.`;
      return { cause, help: "Give both the same `vpc_id`.", settings: [home, item] };
    }
  }
  return undefined;
}

function inOtherRegion(endpoint: Resource): Reason | undefined {
  const name = endpoint.get("service_name");
  const [, named] = /^com\.amazonaws\.(?:vpce\.)?([a-z]{2}(?:-[a-z]+)+-\d)\./.exec(name.text ?? "") ?? [];
  const region = named && !endpoint.get("service_region").isWritten ? regionOfProvider(endpoint) : undefined;
  if (!region || region === named) return undefined;
  const cause = "The service's name is that of another region than the provider's.";
  return {
    cause,
    help: "Build the name from the provider's region, or set `service_region`.",
    settings: [name],
    evidence: regionEvidenceOf(endpoint),
  };
}

/** A service of this code has a name only if it is given one. */
function withoutPrivateName(endpoint: Resource): Reason | undefined {
  const on = isInterface(endpoint) ? privateDnsOn(endpoint) : undefined;
  const name = endpoint.get("service_name");
  const own = on && name.referent("aws_vpc_endpoint_service")?.get("private_dns_name");
  if (!on || (own ? own.isWritten || own.isIgnored : serviceOf(endpoint) !== "dynamodb")) return undefined;
  return {
    cause: `Private DNS needs a service that has a private name, and ${own?.resource.label ?? "DynamoDB"} has none.`,
    help: `Turn it off, and give clients the endpoint's own name${own ? "" : ", or use a gateway endpoint"}.`,
    settings: [on, name],
  };
}

function withoutItsSubnet(endpoint: Resource): Reason | undefined {
  const [type, subnets] = [endpoint.get("vpc_endpoint_type"), endpoint.get("subnet_ids")];
  if (type.text !== "GatewayLoadBalancer" || endpoint.previous || subnets.value.kind === "unknown") return undefined;
  if (!subnets.isEmpty || endpoint.isStandIn || !endpoint.get("subnet_configuration").isEmpty) return undefined;
  return {
    cause: "The endpoint of a gateway load balancer is made in one subnet, and it gets none.",
    help: `Name one in ${subnets.name}.`,
    settings: [subnets, type],
  };
}

export const vpcEndpointConflicts: readonly Conflict[] = [
  { id: "type", source: API, find: wrongType },
  { id: "arguments", source: API, find: wrongArguments },
  { id: "no gateway", source: S3, find: withoutGateway },
  { id: "before gateway", source: S3, isUncertain: true, find: beforeGateway },
  { id: "name taken", source: API, find: nameTaken },
  { id: "shared zone", source: API, find: twiceInZone },
  { id: "other network", source: API, find: fromOtherVpc },
  { id: "other region", source: API, find: inOtherRegion },
  // AWS adds private names to its services over time.
  { id: "no private name", source: API, isUncertain: true, find: withoutPrivateName },
  { id: "no subnet", source: API, isUncertain: true, find: withoutItsSubnet },
  ...serviceNameConflicts,
  misreferences(
    API,
    ["vpc_id", VPC, "id"],
    ["subnet_ids[*]", SUBNET, "id"],
    ["security_group_ids[*]", GROUP, "id"],
    ["route_table_ids[*]", "aws_route_table", "id"],
  ),
];
