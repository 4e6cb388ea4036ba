// The subnets that Google refuses. Most are reserved for the proxies of load balancers, or for Private Service Connect.
import { cidrsOverlap, prefixLengthOf } from "../../../model/paths/ranges.ts";
import { setTo } from "../../../model/remedies/remedies.ts";
import { exactSymbolOf } from "../../../model/resources/exact-symbol.ts";
import { rivalsBy } from "../../../model/resources/rivals.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Conflict, Reason } from "../../../model/schema/facts.ts";
import { docs } from "../../shared.ts";
import { networkKeyOf, networkOf } from "../identity.ts";
import { named, namedBeside } from "../../../model/resources/labels.ts";
import { isMissing, PROVIDER_REPORTS, SUBNET } from "../types.ts";
import { hasAutomaticSubnets, regionOf } from "./places.ts";
import { rangeInUse } from "./ranges.ts";

export const PROXY_PAGE = "https://cloud.google.com/load-balancing/docs/proxy-only-subnets";
export const FOR_NAT = "PRIVATE_SERVICE_CONNECT";
export const REGIONAL_PROXY_PURPOSES = ["REGIONAL_MANAGED_PROXY", "INTERNAL_HTTPS_LOAD_BALANCER"];
export const PROXY_PURPOSES = [...REGIONAL_PROXY_PURPOSES, "GLOBAL_MANAGED_PROXY"];

const isForProxies = (subnet: Resource): boolean => PROXY_PURPOSES.includes(subnet.get("purpose").text ?? "");

const isReserved = (subnet: Resource): boolean => isForProxies(subnet) || subnet.get("purpose").text === FOR_NAT;

function withoutRole(subnet: Resource): Reason | undefined {
  const role = subnet.get("role");
  if (!isForProxies(subnet) || !isMissing(role)) return undefined;
  return {
    cause: "A proxy-only subnet needs a `role`, and it has none.",
    help: 'Set `role = "ACTIVE"`.',
    settings: [subnet.get("purpose"), role],
    fixes: [setTo(role, '"ACTIVE"')],
  };
}

function tooSmall(subnet: Resource): Reason | undefined {
  const range = subnet.get("ip_cidr_range");
  if (!isForProxies(subnet) || (prefixLengthOf(range) ?? 0) <= 26) return undefined;
  return {
    cause: `A proxy-only subnet must be a /26 or larger, and ${range.shown ?? "its range"} is not.`,
    help: "Give it a larger range, such as a /23.",
    settings: [range, subnet.get("purpose")],
  };
}

function withMachineSettings(subnet: Resource): Reason | undefined {
  if (!isForProxies(subnet)) return undefined;
  const [access, logs] = [subnet.get("private_ip_google_access"), subnet.get("log_config")];
  const setting = access.isOn() ? access : logs.isEmpty ? undefined : logs;
  return (
    setting && {
      cause: `A proxy-only subnet does not take ${setting.name}.`,
      help: "Leave it out for this subnet.",
      settings: [setting, subnet.get("purpose")],
    }
  );
}

const activeRivalsOf = rivalsBy(SUBNET, "active proxy-only subnet", (subnet) => {
  if (!isForProxies(subnet) || subnet.get("role").text !== "ACTIVE") return undefined;
  const [network, region] = [subnet.get("network"), regionOf(subnet) ?? exactSymbolOf(subnet.get("region"))];
  const key = networkOf(subnet) || exactSymbolOf(network) !== undefined ? networkKeyOf(network) : undefined;
  return key && region && `${subnet.get("purpose").text} ${key} ${region}`;
});

function secondActive(subnet: Resource): Reason | undefined {
  const [first] = activeRivalsOf(subnet);
  return (
    first && {
      cause: `A network has one active proxy-only subnet in a region, and ${namedBeside(first, subnet)} is active there already.`,
      help: 'Let the load balancers share that one, or set `role = "BACKUP"`.',
      settings: [subnet.get("role"), first.get("role")],
    }
  );
}

const AUTOMATIC_RANGE = "10.128.0.0/9";

function inAutomaticRange(subnet: Resource): Reason | undefined {
  const range = [subnet.get("ip_cidr_range"), ...subnet.all("secondary_ip_range.ip_cidr_range")].find(({ text }) =>
    cidrsOverlap(text ?? "", AUTOMATIC_RANGE),
  );
  const network = range && networkOf(subnet);
  if (!network || !hasAutomaticSubnets(network) || network.get("auto_create_subnetworks").isIgnored) return undefined;
  return {
    cause: `${named(network)} has automatic subnets, for which Google keeps all of \`${AUTOMATIC_RANGE}\`.`,
    help: "Choose a range outside that, or turn `auto_create_subnetworks` off.",
    settings: [range, network.get("auto_create_subnetworks")],
  };
}

export const subnetConflicts: readonly Conflict[] = [
  { id: "no role", source: `${PROVIDER_REPORTS}/13438`, find: withoutRole },
  { id: "size", source: PROXY_PAGE, find: tooSmall },
  {
    id: "settings for machines",
    source: "https://github.com/terraform-google-modules/terraform-google-network/issues/371",
    isUncertain: true,
    find: withMachineSettings,
  },
  // A deployed network may have been switched to custom subnets by hand.
  {
    id: "automatic range",
    source: "https://cloud.google.com/vpc/docs/subnets",
    isUncertain: true,
    find: inAutomaticRange,
  },
  { id: "second active", source: PROXY_PAGE, find: secondActive },
  {
    id: "range in use",
    source: docs("google", "compute_subnetwork"),
    find: (subnet) => (isReserved(subnet) ? rangeInUse(subnet) : undefined),
  },
  {
    id: "range of another",
    source: docs("google", "compute_subnetwork"),
    isUncertain: true,
    find: (subnet) => (networkOf(subnet) && !isReserved(subnet) ? rangeInUse(subnet) : undefined),
  },
];
