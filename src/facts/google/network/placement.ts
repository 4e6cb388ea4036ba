// The subnets that Google refuses to put something into.
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Conflict, Reason } from "../../../model/schema/facts.ts";
import { isDeployed } from "../elsewhere.ts";
import { differ, networkIn, networkOf, refersTo } from "../identity.ts";
import { named } from "../../../model/resources/labels.ts";
import { hasAny, isMissing, NETWORK, SUBNET } from "../types.ts";
import { hasAutomaticSubnets, mayMeanNamesake, regionIn, regionOf } from "./places.ts";
import { FOR_NAT, PROXY_PAGE, PROXY_PURPOSES } from "./subnets.ts";

export interface Placement {
  readonly subnet: Setting;
  readonly location: Setting;
  readonly network?: Setting;
  /** Set where it takes no address from the subnet, which may then have any purpose. */
  readonly takesNoAddress?: boolean;
  /** Set where it chooses a subnet by itself, or needs none. */
  readonly isSubnetOptional?: boolean;
}

/** For a block or a resource with the arguments `network` and `subnetwork`. */
export const placedBy = (holder: Setting, location: Setting): Placement => ({
  subnet: holder.get("subnetwork"),
  network: holder.get("network"),
  location,
});

/** A name alone is unique only within a region, so it may be that of a subnet which we do not see. */
export function subnetIn({ subnet, network }: Pick<Placement, "subnet" | "network">): Resource | undefined {
  const found = subnet.referent(SUBNET);
  return found && (refersTo(subnet, found) || networkOf(found)?.is(networkIn(network))) ? found : undefined;
}

function inOtherRegion(placement: Placement): Reason | undefined {
  const subnet = subnetIn(placement);
  const own = subnet && regionIn(placement.location);
  if (!subnet || !differ(own, regionOf(subnet)) || mayMeanNamesake(placement.subnet, subnet, own)) return undefined;
  return {
    cause: `It can only use a subnet of its own region, and ${named(subnet)} is in another.`,
    help: "Give both the same region.",
    settings: [placement.subnet, placement.location, subnet.get("region")],
  };
}

function inOtherNetwork(placement: Placement): Reason | undefined {
  const own = networkIn(placement.network);
  const subnet = own && subnetIn(placement);
  if (!placement.network || !own || !subnet || networkOf(subnet)?.is(own) !== false) return undefined;
  return {
    cause: `It is in ${named(own)}, and ${named(subnet)} belongs to another network.`,
    help: "Give it a subnet of its own network.",
    settings: [placement.subnet, placement.network],
  };
}

function inReservedSubnet(placement: Placement): Reason | undefined {
  const purpose = placement.takesNoAddress ? undefined : subnetIn(placement)?.get("purpose");
  const isForProxies = PROXY_PURPOSES.includes(purpose?.text ?? "");
  if (!purpose || (!isForProxies && purpose.text !== FOR_NAT)) return undefined;
  const owner = isForProxies ? "the proxies of load balancers" : "the NAT of a published service";
  return {
    cause: `It needs an address from ${named(purpose.resource)}, whose \`purpose\` reserves it for ${owner}.`,
    help: "Give it an ordinary subnet.",
    settings: [placement.subnet, purpose],
  };
}

function withoutSubnet({ subnet, network, isSubnetOptional }: Placement): Reason | undefined {
  const own = isSubnetOptional || !isMissing(subnet) ? undefined : networkIn(network);
  if (!network || !own || hasAutomaticSubnets(own) || isDeployed(subnet.resource)) return undefined;
  // A legacy network has one range, and no subnets. One that is named `default` is the project's own, taken over.
  if (own.get("ipv4_range").isWritten || own.get("name").text === "default") return undefined;
  return {
    cause: `It names no subnet, and ${named(own)} has no automatic ones to fall back on.`,
    help: `Set ${subnet.name}.`,
    settings: [network, own.get("auto_create_subnetworks")],
  };
}

/** `placementsOf` gives none for a resource that is not private. */
export function placementConflicts(
  source: string,
  placementsOf: (resource: Resource) => readonly Placement[],
): Conflict[] {
  const anywhere =
    (find: (placement: Placement) => Reason | undefined) =>
    (resource: Resource): Reason | undefined =>
      hasAny(resource, [NETWORK, SUBNET]) ? placementsOf(resource).map(find).find(Boolean) : undefined;
  return [
    { id: "subnet of another region", source, find: anywhere(inOtherRegion) },
    { id: "subnet of another network", source, find: anywhere(inOtherNetwork) },
    { id: "reserved subnet", source: PROXY_PAGE, find: anywhere(inReservedSubnet) },
    { id: "no subnet", source, find: anywhere(withoutSubnet) },
  ];
}
