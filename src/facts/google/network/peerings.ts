// A peering between two networks of one's own.
import { overlaps } from "../../../model/paths/ranges.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Hop, Reason, ResourceFacts, WayOut } from "../../../model/schema/facts.ts";
import { docs } from "../../shared.ts";
import { networkIn, networkOf } from "../identity.ts";
import { named } from "../../../model/resources/labels.ts";
import { PEERING, SUBNET } from "../types.ts";
import { hasAllHere, mayBeIn, rangesOfSubnet } from "./places.ts";

const source = docs("google", "compute_network_peering");

/** A hub may hand its default route to its peers. */
const wayOut = (link: Resource): WayOut | undefined =>
  link.get("import_custom_routes").isOn() ? { network: networkOf(link) } : undefined;

const peerOf = (link: Resource): Resource | undefined => networkIn(link.get("peer_network"));

function otherHalfHop(link: Resource): Hop | undefined {
  const [own, peer] = [networkOf(link), peerOf(link)];
  if (!own || !peer || peer.isForeign || !hasAllHere(peer, PEERING)) return undefined;
  const back = mayBeIn(peer, PEERING).find((each) => peerOf(each)?.is(own) ?? true);
  if (back) return { state: "open", by: [back] };
  return {
    state: "blocked",
    flaw: {
      severity: "warning",
      consequence: `${link.label} stays inactive, and carries no traffic.`,
      cause: `A peering takes one from each side, and ${named(peer)} has none back.`,
      help: "Add a second peering, with the two networks the other way round.",
      settings: [link.get("peer_network")],
    },
  };
}

const rangesIn = (network: Resource | undefined): Setting[] =>
  (network?.referrers(SUBNET, "network") ?? []).flatMap(rangesOfSubnet).filter(({ text }) => text);

function overlapping(link: Resource): Reason | undefined {
  const [own, peer] = [networkOf(link), peerOf(link)];
  // Of the two halves, one reports it.
  const theirs = own && peer && own.address < peer.address ? rangesIn(peer) : [];
  for (const range of theirs.length > 0 ? rangesIn(own) : []) {
    const taken = theirs.find((each) => overlaps(each, range));
    if (!taken) continue;
    return {
      cause: `Peered networks cannot share a range, and those of ${named(range.resource)} and ${named(taken.resource)} overlap.`,
      help: "Give one of the subnets another range.",
      settings: [range, taken],
    };
  }
  return undefined;
}

export const networkPeering: ResourceFacts = {
  types: [PEERING],
  noun: "peering",
  source,
  wayOut,
  hops: [{ kind: "route", find: otherHalfHop }],
  conflicts: [{ id: "overlap", source, isUncertain: true, find: overlapping }],
};
