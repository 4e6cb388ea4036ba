// The secondary ranges of its subnet that a private cluster cannot use for pods and services.
import { prefixLengthOf } from "../../../model/paths/ranges.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Conflict, Reason } from "../../../model/schema/facts.ts";
import { docs } from "../../shared.ts";
import { isDeployed } from "../elsewhere.ts";
import { named } from "../../../model/resources/labels.ts";
import { placedBy, subnetIn } from "../network/placement.ts";
import { hasAny, isLeftToCallers, isMissing, SUBNET } from "../types.ts";
import { isPrivateCluster } from "./settings.ts";

const rangeNameFor = (cluster: Resource, kind: "cluster" | "services"): Setting =>
  cluster.get(`ip_allocation_policy.${kind}_secondary_range_name`);

/** Undefined unless it is a new private cluster, and this code has its subnet's ranges. */
function subnetOfNew(cluster: Resource): Resource | undefined {
  if (!hasAny(cluster, [SUBNET]) || !isPrivateCluster(cluster)) return undefined;
  const subnet = subnetIn(placedBy(cluster.whole, cluster.get("location")));
  return !subnet || subnet.get("secondary_ip_range").isIgnored || isDeployed(cluster) ? undefined : subnet;
}

function unknownRange(cluster: Resource): Reason | undefined {
  const subnet = subnetOfNew(cluster);
  if (!subnet) return undefined;
  const names = subnet.valuesAt("secondary_ip_range.range_name").map(({ text }) => text);
  const name = [rangeNameFor(cluster, "cluster"), rangeNameFor(cluster, "services")].find(
    ({ text }) => text && !names.includes(text) && !names.includes(undefined),
  );
  // The ranges are computed, so a deployed subnet that writes none may have some.
  const mayHaveOthers = subnet.isStandIn || isDeployed(subnet) || !isMissing(subnet.get("secondary_ip_range"));
  if (!name || (names.length === 0 && mayHaveOthers)) return undefined;
  return {
    cause: `${name.name} is ${name.shown ?? "a name"}, and ${named(subnet)} has no secondary range of that name.`,
    help: "Use the `range_name` of one of its secondary ranges.",
    settings: [name, subnet.get("secondary_ip_range")],
  };
}

function sharedRange(cluster: Resource): Reason | undefined {
  const [pods, services] = [rangeNameFor(cluster, "cluster"), rangeNameFor(cluster, "services")];
  if (!pods.isWritten || pods.symbol !== services.symbol || isLeftToCallers(pods) || !isPrivateCluster(cluster))
    return undefined;
  return {
    cause: "Its pods and its services are given the same secondary range.",
    help: "Give each a range of its own.",
    settings: [services, pods],
  };
}

/** Each node takes a /24 unless its pods are limited, and a regional cluster starts with a node in each of three zones. */
function smallRange(cluster: Resource): Reason | undefined {
  const name = rangeNameFor(cluster, "cluster");
  const subnet = name.text ? subnetOfNew(cluster) : undefined;
  const range = subnet?.all("secondary_ip_range").find((each) => each.get("range_name").text === name.text);
  const isLimited = ["default_max_pods_per_node", "node_pool", "enable_autopilot"].some(
    (path) => cluster.get(path).isWritten,
  );
  if (!range || isLimited) return undefined;
  const size = range.get("ip_cidr_range");
  const isRegional = /\d$/.test(cluster.get("location").text ?? "") && cluster.get("node_locations").isEmpty;
  if ((prefixLengthOf(size) ?? 0) <= (isRegional ? 22 : 24)) return undefined;
  return {
    cause: `Each of its first nodes takes a /24 from the range of the pods, and ${size.shown ?? "that"} is too small for them.`,
    help: "Give the pods a larger range, or set `default_max_pods_per_node`.",
    settings: [size, name],
  };
}

const source = docs("google", "container_cluster");

export const rangeConflicts: readonly Conflict[] = [
  { id: "unknown range", source, isUncertain: true, find: unknownRange },
  { id: "shared range", source, isUncertain: true, find: sharedRange },
  { id: "small range", source, isUncertain: true, find: smallRange },
];
