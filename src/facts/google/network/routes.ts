// What a network can still reach once its default route is deleted.
import { cidrsOverlap } from "../../../model/paths/ranges.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Hop, Workload } from "../../../model/schema/facts.ts";
import { mayHaveUnseen } from "../elsewhere.ts";
import { named } from "../../../model/resources/labels.ts";
import { hasAny, NAT, NETWORK, PEERING, ROUTE } from "../types.ts";
import { mayBeIn } from "./places.ts";
import { mayBeInternet } from "./ranges.ts";
import { mayBeFor, type Tags } from "./tags.ts";

/** These bring routes that the code does not show, and may join two networks. */
export const BRIDGES = [
  "google_compute_router_peer",
  "google_compute_vpn_tunnel",
  "google_compute_interconnect_attachment",
  "google_network_connectivity_spoke",
  "google_network_connectivity_policy_based_route",
];

export const defaultRouteSwitch = (network: Resource): Setting => network.get("delete_default_routes_on_create");

interface Traffic {
  /** Public addresses, any of which will do. The default is the internet at large. */
  readonly addresses?: readonly string[];
  readonly tags?: Tags | undefined;
}

function mayCarry(route: Resource, { addresses, tags }: Traffic): boolean {
  const destination = route.get("dest_range");
  const { text } = destination;
  const leadsThere = addresses
    ? text === undefined || addresses.some((address) => cidrsOverlap(text, `${address}/32`))
    : mayBeInternet(destination);
  return leadsThere && mayBeFor(route.all("tags"), tags);
}

/** Whether it is certain that no route carries this traffic. */
export function lacksRoute(network: Resource, traffic: Traffic = {}): boolean {
  if (!defaultRouteSwitch(network).isOn() || mayHaveUnseen(network, ROUTE) || network.mayBeLookedUpBy(NETWORK))
    return false;
  if (hasAny(network, BRIDGES)) return false;
  const importsRoutes = (peering: Resource): boolean => peering.get("import_custom_routes").isOn();
  return (
    !mayBeIn(network, PEERING).some(importsRoutes) && !mayBeIn(network, ROUTE).some((route) => mayCarry(route, traffic))
  );
}

/** The route that would lead to the internet, if the machines had its tags. */
export const taggedRouteOf = (network: Resource): Resource | undefined =>
  mayBeIn(network, ROUTE).find((route) => mayCarry(route, {}));

/** Keeping some machines off the route is the point of its tags, so only one that downloads something counts. */
export function taggedRouteHop(client: Resource, workload: Workload | undefined, tags: Tags): Hop | undefined {
  const network = workload?.network;
  const route = network && hasAny(client, [NAT]) && lacksRoute(network, { tags }) ? taggedRouteOf(network) : undefined;
  const download = route && workload?.download;
  if (!route || !download) return undefined;
  return {
    state: "blocked",
    part: "tagged route",
    flaw: {
      severity: "warning",
      consequence: `${client.label} cannot reach the internet, although ${download.what}.`,
      cause: `The only way to the NAT is ${named(route)}, which is for network tags that it does not have.`,
      help: "Give it one of those tags, or add a route with none.",
      settings: [download.setting, route.get("tags")],
    },
  };
}
