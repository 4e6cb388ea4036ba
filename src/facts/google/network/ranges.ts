// The address ranges that private services take from a network.
import { cidrsOverlap, kindOfRange } from "../../../model/paths/ranges.ts";
import type { Relation } from "../../../model/resources/model.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Conflict, Reason } from "../../../model/schema/facts.ts";
import { privateNodes } from "../gke/settings.ts";
import { networkKeyOf, refersTo } from "../identity.ts";
import { namedBeside } from "../../../model/resources/labels.ts";
import { CLUSTER, CONNECTOR, GLOBAL_ADDRESS, hasAny, PROVIDER_REPORTS, SUBNET } from "../types.ts";

const TAKERS: Readonly<Record<string, readonly [network: string, ...ranges: string[]]>> = {
  [SUBNET]: ["network", "ip_cidr_range", "secondary_ip_range.ip_cidr_range"],
  [GLOBAL_ADDRESS]: ["network", "address"],
  [CONNECTOR]: ["network", "ip_cidr_range"],
  [CLUSTER]: ["network", "private_cluster_config.master_ipv4_cidr_block"],
  google_composer_environment: [
    "config.node_config.network",
    "config.private_environment_config.master_ipv4_cidr_block",
    "config.private_environment_config.cloud_sql_ipv4_cidr_block",
  ],
  google_filestore_instance: ["networks.network", "networks.reserved_ip_range"],
  google_redis_instance: ["authorized_network", "reserved_ip_range"],
  google_datastream_private_connection: ["vpc_peering_config.vpc", "vpc_peering_config.subnet"],
  google_data_fusion_instance: ["network_config.network", "network_config.ip_allocation"],
};

/** Whether a destination may be more than private addresses and those of Google's APIs. */
export const mayBeInternet = (range: Setting): boolean =>
  kindOfRange(range) !== "private" && !/^(199\.36\.153|34\.126)\./.test(range.text ?? "");

/** A reserved range has its length in an argument of its own. */
function cidrOf({ resource, text }: Setting): string {
  return resource.type === GLOBAL_ADDRESS ? `${text}/${resource.get("prefix_length").text}` : (text ?? "");
}

function rangesOf(resource: Resource): Setting[] {
  // The control plane of a cluster with public nodes may get no range at all.
  if (resource.type === CLUSTER && !privateNodes(resource).isOn()) return [];
  return (TAKERS[resource.type]?.slice(1) ?? []).flatMap((path) => resource.valuesAt(path)).filter(({ text }) => text);
}

function networkKeysOf(resource: Resource): string[] {
  const own = resource.get(TAKERS[resource.type]?.[0] ?? "");
  const name = resource.type === CLUSTER && hasAny(resource, [SUBNET]) ? resource.get("subnetwork") : undefined;
  const subnet = name?.referent(SUBNET);
  const network = name && subnet && refersTo(name, subnet) ? subnet.get("network") : own;
  return [networkKeyOf(network) ?? []].flat();
}

const takersOf = (type: string): Relation => ({
  name: `${type} by the key of its network`,
  applies: (other) => other === type,
  keysOf: networkKeysOf,
});

const hasPurpose = (subnet: Resource): boolean => subnet.get("purpose").isWritten;

/** Of two that would each report the other, a subnet with a purpose does, and else the later one. */
function yieldsTo(own: Resource, other: Resource): boolean {
  if (own.type !== other.type) return true;
  return own.type === SUBNET && hasPurpose(own) !== hasPurpose(other) ? hasPurpose(own) : other.address < own.address;
}

/** It is compared with subnets and with its own kind. A service's range is often reserved too, on purpose. */
export function rangeInUse(resource: Resource): Reason | undefined {
  const own = rangesOf(resource);
  const neighbours = (own.length > 0 ? networkKeysOf(resource) : []).flatMap((key) =>
    [...new Set([SUBNET, resource.type])].flatMap((type) => resource.model.find(takersOf(type), key)),
  );
  for (const taken of neighbours
    .filter((other) => !other.is(resource) && yieldsTo(resource, other))
    .flatMap(rangesOf)) {
    const range = own.find((each) => cidrsOverlap(cidrOf(each), cidrOf(taken)));
    if (!range) continue;
    return {
      cause: `The range in ${range.name} overlaps that of ${namedBeside(taken.resource, resource)}, in the same network.`,
      help: "Give it a range that nothing else in the network uses.",
      settings: [range, taken],
    };
  }
  return undefined;
}

/** Composer keeps this range for Docker's own bridge. */
export const dockerRange = (...paths: string[]): Conflict => ({
  id: "Docker's range",
  source: `${PROVIDER_REPORTS}/7956`,
  isUncertain: true,
  find(resource) {
    const range = paths.map((path) => resource.get(path)).find((each) => cidrsOverlap(cidrOf(each), "172.17.0.0/16"));
    const cause = `The range in ${range?.name} overlaps \`172.17.0.0/16\`, which Google keeps for Docker.`;
    return range && { cause, help: "Choose another range.", settings: [range] };
  },
});
