// The Private Service Connect endpoints that Google refuses to make.
import { overlaps } from "../../../model/paths/ranges.ts";
import { setTo } from "../../../model/remedies/remedies.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Conflict, Reason } from "../../../model/schema/facts.ts";
import { docs } from "../../shared.ts";
import { differ, networkOf } from "../identity.ts";
import { named } from "../../../model/resources/labels.ts";
import { regionOf } from "../network/places.ts";
import { FOR_NAT } from "../network/subnets.ts";
import { pscSwitch, SQL_INSTANCE } from "../sql/settings.ts";
import { ADDRESS, GLOBAL_ADDRESS, SUBNET } from "../types.ts";
import { ATTACHMENT, PUBLISHED_SERVICES } from "./service-attachment.ts";

const SERVICES = "https://cloud.google.com/vpc/docs/configure-private-service-connect-services";
const APIS = "https://cloud.google.com/vpc/docs/configure-private-service-connect-apis";

/** Undefined for the target of a load balancer, and for one that is not known. */
export function targetKindOf(rule: Resource): "service" | "APIs" | undefined {
  const { reads, outline } = rule.get("target");
  if (/^(all-apis|vpc-sc)$/.test(outline)) return "APIs";
  const isAttachment = reads.some(({ type, attribute }) => /service_attachment/.test(`${type} ${attribute}`));
  return isAttachment || outline.includes("serviceAttachments/") ? "service" : undefined;
}

/** A forwarding rule is an endpoint, and no load balancer, by what it targets. */
export const isPscEndpoint = (rule: Resource): boolean =>
  targetKindOf(rule) !== undefined || (!rule.isPlanView && rule.get("load_balancing_scheme").text === "");

function withScheme(rule: Resource): Reason | undefined {
  const scheme = rule.get("load_balancing_scheme");
  const isEmpty = scheme.text === "" || (scheme.isWritten && scheme.text === undefined);
  // A target that is not known is still an attachment if the rule was an endpoint for it before the change.
  const wasEndpoint = ({ previous }: Resource): boolean =>
    previous?.get("load_balancing_scheme").text === "" && previous.get("target").symbol === rule.get("target").symbol;
  if (rule.isPlanView || isEmpty || !(targetKindOf(rule) ?? wasEndpoint(rule))) return undefined;
  return {
    cause: `An endpoint takes no load balancing scheme, and it has ${scheme.shown ?? "`EXTERNAL` by default"}.`,
    help: 'Set `load_balancing_scheme = ""`.',
    settings: [scheme, rule.get("target")],
    fixes: [setTo(scheme, '""')],
  };
}

function withoutNetwork(rule: Resource): Reason | undefined {
  const network = rule.get("network");
  if (!rule.type.includes("_global_") || network.isWritten || !isPscEndpoint(rule)) return undefined;
  return {
    cause: "A global endpoint must name its network, and this one does not.",
    help: "Set `network` to that of its address.",
    settings: [network],
  };
}

function unfitName(rule: Resource): Reason | undefined {
  const name = rule.get("name");
  if (targetKindOf(rule) !== "APIs" || /^[a-z\d]{0,20}$/.test(name.outline.replaceAll("*", ""))) return undefined;
  return {
    cause: "The name of an endpoint for Google's APIs has at most 20 characters, all lower-case letters or digits.",
    help: "Shorten it, and leave out hyphens.",
    settings: [name],
  };
}

function unfitAddress(rule: Resource): Reason | undefined {
  const kind = targetKindOf(rule);
  const reserved = kind && rule.get("ip_address").referent(ADDRESS, GLOBAL_ADDRESS);
  if (!reserved) return undefined;
  const [path, wanted] =
    reserved.get("address_type").is("INTERNAL") && kind === "APIs"
      ? ["purpose", "PRIVATE_SERVICE_CONNECT"]
      : ["address_type", "INTERNAL"];
  const setting = reserved.get(path);
  if (setting.is(wanted)) return undefined;
  return {
    cause: `Its address needs \`${path} = "${wanted}"\`, which ${reserved.label} lacks.`,
    help: "Set that on the address.",
    settings: [setting, rule.get("ip_address")],
    fixes: [setTo(setting, `"${wanted}"`)],
  };
}

function addressInSubnet(rule: Resource): Reason | undefined {
  const reserved = targetKindOf(rule) === "APIs" ? rule.get("ip_address").referent(GLOBAL_ADDRESS) : undefined;
  const address = reserved?.get("address");
  const subnets = address?.text === undefined ? [] : (networkOf(rule)?.referrers(SUBNET, "network") ?? []);
  const range = subnets.map((subnet) => subnet.get("ip_cidr_range")).find((each) => address && overlaps(each, address));
  if (!address || !range) return undefined;
  return {
    cause: `The address of an endpoint for Google's APIs must be in no subnet, and it is in ${named(range.resource)}.`,
    help: "Choose an address outside every subnet of the network.",
    settings: [address, range],
  };
}

function inNatSubnet(rule: Resource): Reason | undefined {
  const reserved = targetKindOf(rule) === "service" ? rule.get("ip_address").referent(ADDRESS) : undefined;
  const id = reserved?.get("subnetwork");
  const purpose = id?.referent(SUBNET)?.get("purpose");
  if (!id || purpose?.text !== FOR_NAT) return undefined;
  return {
    cause: `Its address is in ${named(purpose.resource)}, and a subnet with that \`purpose\` is only for a published service's NAT.`,
    help: "Reserve the address in an ordinary subnet.",
    settings: [id, purpose],
  };
}

function toUnpublishedDatabase(rule: Resource): Reason | undefined {
  const database = targetKindOf(rule) === "service" ? rule.get("target").referent(SQL_INSTANCE) : undefined;
  const flag = database && pscSwitch(database);
  if (!flag || flag.isOn() || flag.isIgnored) return undefined;
  return {
    cause: `${flag.resource.label} has no service attachment, as Private Service Connect is off for it.`,
    help: "Set `psc_enabled = true` in its `psc_config`.",
    settings: [rule.get("target"), flag],
  };
}

function inOtherRegion(rule: Resource): Reason | undefined {
  const [own, target] = [rule.get("region"), rule.get("target")];
  const service = targetKindOf(rule) === "service" ? target.referent(ATTACHMENT, SQL_INSTANCE) : undefined;
  const home = service ? regionOf(service) : /\bregions\/([\w-]+)\/serviceAttachments\//.exec(target.outline)?.[1];
  if (!differ(regionOf(rule), home)) return undefined;
  return {
    cause: "An endpoint must be in the region of its service attachment, and this one is in another.",
    help: "Make it in the attachment's region, with `allow_psc_global_access` for clients elsewhere.",
    settings: [own, target],
  };
}

function otherGlobalAccess(rule: Resource): Reason | undefined {
  const flag = rule.get("allow_global_access");
  if (!isPscEndpoint(rule) || !flag.isOn()) return undefined;
  return {
    cause: `${flag.name} is only for load balancers, so an endpoint cannot have it turned on.`,
    help: "Write `allow_psc_global_access` in its place.",
    // An input that can never be turned on is the fault of a module that always makes an endpoint.
    settings: flag.comesFromVariable ? [rule.get("load_balancing_scheme"), flag] : [flag],
  };
}

export const pscConflicts: readonly Conflict[] = [
  {
    id: "scheme",
    source: "https://github.com/hashicorp/terraform-provider-google/issues/21388",
    blamesModuleFor: ["constant"],
    find: withScheme,
  },
  { id: "no network", source: APIS, blamesModuleFor: ["constant"], find: withoutNetwork },
  {
    id: "global access",
    source: docs("google", "compute_forwarding_rule"),
    isUncertain: true,
    blamesModuleFor: ["constant"],
    find: otherGlobalAccess,
  },
  { id: "name", source: APIS, find: unfitName },
  { id: "address", source: APIS, find: unfitAddress },
  { id: "address in subnet", source: APIS, find: addressInSubnet },
  { id: "NAT subnet", source: PUBLISHED_SERVICES, find: inNatSubnet },
  { id: "other region", source: SERVICES, find: inOtherRegion },
  {
    id: "unpublished",
    source: docs("google", "sql_database_instance"),
    isUncertain: true,
    find: toUnpublishedDatabase,
  },
];
