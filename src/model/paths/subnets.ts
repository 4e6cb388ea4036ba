import { UNKNOWN_KEY, type Relation } from "../resources/model.ts";
import type { Resource } from "../resources/resource.ts";
import type { Named, Subnet } from "../schema/facts.ts";
import { createdHere } from "./named.ts";

export const subnetOf = (resource: Resource | undefined): Subnet | undefined => resource?.facts.subnet?.(resource);

type WayOfSubnet = NonNullable<Subnet["routeTable"]>["leadsOut"];

export const wayOf = (subnet: Resource | undefined): WayOfSubnet | undefined => subnetOf(subnet)?.routeTable?.leadsOut;

/** By their network. */
export const SUBNETS: Relation = {
  name: "subnets",
  applies: (type, facts) => facts.subnet !== undefined && !type.startsWith("data."),
  keysOf: (subnet) => [subnetOf(subnet)?.network?.key ?? UNKNOWN_KEY],
};

/** Whether this code creates the network and none of its subnets, so that other code must complete it. */
export function isBare(named: Named | undefined): boolean {
  const network = createdHere(named);
  return !!network && !network.isStandIn && ![network.id, UNKNOWN_KEY].some((key) => network.model.has(SUBNETS, key));
}

/** One that keeps a network of this code from being bare. */
export function anySubnetOf(named: Named | undefined): Resource | undefined {
  const network = createdHere(named);
  const [subnet] = network?.model.search(SUBNETS, network.id) ?? [];
  return subnet;
}
