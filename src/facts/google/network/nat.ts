// Cloud NAT: whom it lets out, and the shapes of it that Google refuses.
import type { Resource } from "../../../model/resources/resource.ts";
import { rivalsBy } from "../../../model/resources/rivals.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Flaw, Hop, Reason, ResourceFacts, WayOut } from "../../../model/schema/facts.ts";
import { allOf, docs } from "../../shared.ts";
import { isBesideUnreadModule } from "../elsewhere.ts";
import { differ, networkKeyOf, networkOf } from "../identity.ts";
import { named, namedBeside } from "../../../model/resources/labels.ts";
import { hasAny, isLeftToCallers, isSurelyEmpty, NAT, ROUTE, ROUTER, SUBNET } from "../types.ts";
import { ADD_NAT, mayMeanNamesake, placeOf, regionOf } from "./places.ts";
import { defaultRouteSwitch, lacksRoute } from "./routes.ts";

const source = docs("google", "compute_router_nat");
const [EVERYTHING, LISTED] = ["ALL_SUBNETWORKS_ALL_IP_RANGES", "LIST_OF_SUBNETWORKS"];
const SECONDARY = "LIST_OF_SECONDARY_IP_RANGES";

const modeOf = (nat: Resource): Setting => nat.get("source_subnetwork_ip_ranges_to_nat");
const routerOf = (nat: Resource): Resource | undefined => nat.get("router").referent(ROUTER);

/** Machines and nodes call from the primary range. */
function isOnlyForSecondary(entry: Setting): boolean {
  const kinds = entry.all("source_ip_ranges_to_nat");
  return kinds.length > 0 && kinds.every(({ text }) => text === SECONDARY);
}

function wayOut(nat: Resource): WayOut | undefined {
  if (nat.get("type").is("PRIVATE")) return undefined;
  const router = routerOf(nat);
  const region = nat.get("region").text ?? router?.get("region").text;
  const isListed = (subnet: Resource): boolean =>
    nat
      .all("subnetwork")
      .some((entry) => subnet.is(entry.get("name").referent(SUBNET) ?? subnet) && !isOnlyForSecondary(entry));
  return {
    network: networkOf(router),
    covers: (workload) =>
      !differ(region, workload.region) && (!workload.subnet || !modeOf(nat).is(LISTED) || isListed(workload.subnet)),
  };
}

function networkKeyOfNat(nat: Resource): string | undefined {
  const router = routerOf(nat);
  return router && networkKeyOf(router.get("network"));
}

const OTHER_TRAFFIC = ["endpoint_types", "source_subnetwork_ip_ranges_to_nat64"];

/** Those for virtual machines and the internet, by their network and region. */
const rivalsOf = rivalsBy(NAT, "network and region", (nat) => {
  const router = routerOf(nat);
  const network = networkKeyOfNat(nat);
  const region = router && (regionOf(router) ?? router.get("region").symbol);
  const isUsual = !nat.get("type").is("PRIVATE") && !OTHER_TRAFFIC.some((path) => nat.get(path).isWritten);
  return network && region && isUsual ? `${network} ${region}` : undefined;
});

/**
 * For a network that is made elsewhere, which may have NATs that we do not see. So it only counts when a change takes one away.
 * `holder` has the arguments `network` and `subnetwork`, and `lack` is what leaves it without a public address.
 */
export function natHop(holder: Setting, location: Setting, lack: () => Setting | undefined): Hop | undefined {
  const client = holder.resource;
  if (!hasAny(client, [NAT]) && !(client.previous && hasAny(client.previous, [NAT]))) return undefined;
  const setting = lack();
  const place = setting && placeOf(holder, location);
  if (!setting || !place || place.network) return undefined;
  const network = networkKeyOf((place.subnet ?? holder).get("network"));
  const nats = allOf(client, NAT).filter((nat) => wayOut(nat)?.covers?.({ ...place, settings: [] }));
  const own = nats.filter((nat) => network !== undefined && networkKeyOfNat(nat) === network);
  const part = "NAT";
  if (nats.length > 0) return own.length > 0 ? { state: "open", part, by: own } : undefined;
  if (hasAny(client, [ROUTE]) || isBesideUnreadModule(client)) return undefined;
  const flaw: Flaw = {
    severity: "warning",
    consequence: `${client.label} cannot reach the internet.`,
    cause: "It runs without public addresses, and no NAT of this code covers it.",
    help: ADD_NAT,
    settings: [setting],
  };
  return { state: "unknown", part, flaw };
}

function besideAnother(nat: Resource): Reason | undefined {
  const rival = rivalsOf(nat).find((other) => [nat, other].some((each) => modeOf(each).text === EVERYTHING));
  return (
    rival && {
      cause: `A NAT for all subnets must be the only one of its network and region, and there is also ${namedBeside(rival, nat)}.`,
      help: `Keep one NAT, or give each its own subnets with \`${LISTED}\`.`,
      settings: [modeOf(nat), modeOf(rival)],
    }
  );
}

const rangesOf = (entry: Setting): string[] => entry.all("source_ip_ranges_to_nat").flatMap(({ text }) => text ?? []);
const servesPrimary = (entry: Setting): boolean =>
  rangesOf(entry).some((each) => each === "ALL_IP_RANGES" || each === "PRIMARY_IP_RANGE");
const primaryEntries = (nat: Resource): Setting[] =>
  modeOf(nat).text === LISTED ? nat.all("subnetwork").filter(servesPrimary) : [];

function sharedSubnet(nat: Resource): Reason | undefined {
  for (const theirs of rivalsOf(nat).flatMap(primaryEntries)) {
    const subnet = theirs.get("name").referent(SUBNET);
    const own = primaryEntries(nat).find((entry) => subnet?.is(entry.get("name").referent(SUBNET)));
    if (subnet && own)
      return {
        cause: `A range has one NAT, and ${namedBeside(theirs.resource, nat)} serves the primary range of ${named(subnet)} too.`,
        help: "List that range in one of the two.",
        settings: [own.get("name"), theirs.get("name")],
      };
  }
  return undefined;
}

function idleRangeNames(nat: Resource): Reason | undefined {
  const entry = nat.all("subnetwork").find((each) => {
    const kinds = each.all("source_ip_ranges_to_nat").map(({ text }) => text ?? SECONDARY);
    return !kinds.includes(SECONDARY) && each.all("secondary_ip_range_names").some(({ text }) => text);
  });
  return (
    entry && {
      cause: `\`secondary_ip_range_names\` goes only with \`${SECONDARY}\`.`,
      help: "Remove the names, or ask for that in `source_ip_ranges_to_nat`.",
      settings: [entry.get("secondary_ip_range_names")],
    }
  );
}

function unusedAddresses(nat: Resource): Reason | undefined {
  const [option, addresses] = [nat.get("nat_ip_allocate_option"), nat.get("nat_ips")];
  if (option.text !== "AUTO_ONLY" || addresses.isEmpty) return undefined;
  return {
    cause: `It picks its own addresses, and takes those in ${addresses.name} only with \`MANUAL_ONLY\`.`,
    help: "Use `MANUAL_ONLY`, or give it no addresses.",
    settings: [option, addresses],
  };
}

function withoutAddresses(nat: Resource): Reason | undefined {
  const [option, addresses] = [nat.get("nat_ip_allocate_option"), nat.get("nat_ips")];
  // With `initial_nat_ips`, resources of their own give it the addresses.
  if (option.text !== "MANUAL_ONLY" || !isSurelyEmpty(addresses) || !isSurelyEmpty(nat.get("initial_nat_ips")))
    return undefined;
  if (isLeftToCallers(addresses) || nat.isStandIn) return undefined;
  return {
    cause: `With \`MANUAL_ONLY\` it needs an address, and ${addresses.name} has none.`,
    help: "List an address, or use `AUTO_ONLY`.",
    settings: [option, addresses],
  };
}

function awayFromRouter(nat: Resource): Reason | undefined {
  const router = nat.get("router").reads.length > 0 ? routerOf(nat) : undefined;
  if (!router || !differ(regionOf(nat), regionOf(router))) return undefined;
  if (mayMeanNamesake(nat.get("router"), router, regionOf(nat))) return undefined;
  return {
    cause: `A NAT is part of its router, and ${named(router)} is in another region.`,
    help: "Give it the router's `region`.",
    settings: [nat.get("region"), router.get("region")],
  };
}

function routeHop(nat: Resource): Hop | undefined {
  const network = wayOut(nat)?.network;
  if (!network || !lacksRoute(network)) return undefined;
  return {
    state: "blocked",
    flaw: {
      severity: "warning",
      consequence: `Nothing reaches the internet through ${nat.label}.`,
      cause: `A NAT only serves routes to the internet gateway, and ${named(network)} deletes its default route.`,
      help: 'Add a route for `0.0.0.0/0` with `next_hop_gateway = "default-internet-gateway"`.',
      settings: [defaultRouteSwitch(network), nat.whole],
    },
  };
}

export const cloudNat: ResourceFacts = {
  types: [NAT],
  noun: "NAT",
  source,
  wayOut,
  hops: [{ kind: "route", find: routeHop }],
  conflicts: [
    { id: "second NAT", source: "https://github.com/google/osv.dev/pull/5629", find: besideAnother },
    {
      id: "shared subnet",
      source: "https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/2383",
      find: sharedSubnet,
    },
    { id: "other region", source, find: awayFromRouter },
    { id: "unused addresses", source, isUncertain: true, find: unusedAddresses },
    { id: "no addresses", source, isUncertain: true, find: withoutAddresses },
    { id: "range names", source, isUncertain: true, find: idleRangeNames },
  ],
};
