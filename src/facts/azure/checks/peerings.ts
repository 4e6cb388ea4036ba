// The peerings that Azure refuses, and those that carry nothing as the other network has none back.
import { createdHere, isShared } from "../../../model/paths/named.ts";
import { overlaps } from "../../../model/paths/ranges.ts";
import { setTo } from "../../../model/remedies/remedies.ts";
import { rivalsBy } from "../../../model/resources/rivals.ts";
import { UNKNOWN_KEY, type Relation } from "../../../model/resources/model.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Flaw, Hop, Reason } from "../../../model/schema/facts.ts";
import { networkNamedBy } from "../network.ts";
import { switchedHop } from "../../switched-hop.ts";
import { hasIdleReferrer, LEARN, mayBeAmended, type Check } from "./check.ts";
import { namedBeside } from "../../../model/resources/labels.ts";

const [OWN, REMOTE] = ["virtual_network_name", "remote_virtual_network_id"];

/** Only where it is a network of this code. */
const endOf = (peering: Resource, argument: string): Resource | undefined =>
  createdHere(networkNamedBy(peering.get(argument)));

/** By the networks that they lead from and to. */
const PEERINGS: Relation = {
  name: "network peerings",
  applies: (type) => type === "azurerm_virtual_network_peering",
  keysOf(peering) {
    const [from, to] = [endOf(peering, OWN), endOf(peering, REMOTE)];
    return [`${from?.id ?? UNKNOWN_KEY} ${to?.id ?? UNKNOWN_KEY}`];
  },
};

/** The owner of a network that is made elsewhere may peer it back, so this only counts when a change takes our half away. */
function foreignReturnHop(peering: Resource, own: Resource): Hop | undefined {
  const remote = networkNamedBy(peering.get(REMOTE));
  const inward = [own.id, UNKNOWN_KEY].flatMap((to) => peering.model.find(PEERINGS, `${UNKNOWN_KEY} ${to}`));
  const isBack = (each: Resource): boolean => networkNamedBy(each.get(OWN))?.key === remote?.key;
  const back = inward.find((each) => isBack(each) && own.is(endOf(each, REMOTE)));
  if (back) return { state: "open", part: "peering", by: [back] };
  // One that the change adds may name the same network in another way, or be in a module that was not read.
  if (inward.some((each) => !each.previous) || (own.goesToUnreadModule && !own.previous?.goesToUnreadModule))
    return undefined;
  return { state: "unknown", part: "peering", flaw: oneWay(peering, own, "the other network") };
}

const oneWay = (peering: Resource, own: Resource, remote: string): Flaw => ({
  severity: "warning",
  consequence: `No connection gets through ${peering.label}.`,
  cause: `A peering needs both directions, and ${remote} has none back to ${own.label}.`,
  help: "Add the second `azurerm_virtual_network_peering`.",
  settings: [peering.get(REMOTE)],
});

function returnHop(peering: Resource): Hop | undefined {
  const { model } = peering;
  const [own, remote] = [endOf(peering, OWN), endOf(peering, REMOTE)];
  if (!own || own.isForeign) return undefined;
  if (!remote) return foreignReturnHop(peering, own);
  if (remote.isForeign) return undefined;
  const [back] = model.find(PEERINGS, `${remote.id} ${own.id}`);
  if (back) return { state: "open", part: "peering", by: [back] };
  const mayBeBack = [remote.id, UNKNOWN_KEY].some((from) =>
    [own.id, UNKNOWN_KEY].some((to) => model.has(PEERINGS, `${from} ${to}`)),
  );
  if (mayBeBack) return undefined;
  const mayBeMadeElsewhere =
    isShared(remote) ||
    mayBeAmended(remote) ||
    remote.isReferredTo(/^azapi_/) ||
    own.goesToUnreadModule ||
    own.mayBeLookedUpBy(own.type) ||
    hasIdleReferrer(remote, peering.type);
  return {
    state: mayBeMadeElsewhere ? "unknown" : "blocked",
    part: "peering",
    flaw: oneWay(peering, own, remote.label),
  };
}

function overlapping(peering: Resource): Reason | undefined {
  const [own, remote] = [endOf(peering, OWN), endOf(peering, REMOTE)];
  // Of the two directions one reports, and a peering of single subnets may leave the rest to overlap.
  if (!own || !remote || own.is(remote) || peering.get("peer_complete_virtual_networks_enabled").isFalse)
    return undefined;
  if (own.address > remote.address && peering.model.has(PEERINGS, `${remote.id} ${own.id}`)) return undefined;
  const theirs = remote.all("address_space");
  const range = own.all("address_space").find((each) => each.text && theirs.some((other) => overlaps(each, other)));
  return (
    range && {
      cause: `The address spaces of ${own.label} and ${remote.label} overlap.`,
      help: "Give one of them another range.",
      settings: [peering.get(REMOTE), range, remote.get("address_space")],
    }
  );
}

function withoutGateway(peering: Resource): Reason | undefined {
  const flag = peering.get("use_remote_gateways");
  const remote = flag.text === "true" ? endOf(peering, REMOTE) : undefined;
  if (!remote || isShared(remote) || remote.isForeign || remote.mayBeLookedUpBy(remote.type, "azurerm_subnet"))
    return undefined;
  if (remote.isReferredTo(/^azurerm_(virtual_network_gateway|route_server)$|^azapi_|_template_deployment$/))
    return undefined;
  if (peering.model.inventory.types.has("azurerm_virtual_network_gateway")) return undefined;
  return {
    cause: `It uses the gateway of ${remote.label}, which has none.`,
    help: `Set ${flag.name} to false until there is one.`,
    settings: [flag],
  };
}

const accessHop = switchedHop({
  kind: "route",
  part: "access",
  path: "allow_virtual_network_access",
  byDefault: true,
  consequence: ({ label }) => `The two networks of ${label} cannot reach each other.`,
});

function transitHop(peering: Resource): Hop | undefined {
  const flag = peering.get("use_remote_gateways");
  const [own, remote] = flag.text === "true" ? [endOf(peering, OWN), endOf(peering, REMOTE)] : [];
  const [back] = own && remote ? peering.model.find(PEERINGS, `${remote.id} ${own.id}`) : [];
  const transit = back?.get("allow_gateway_transit");
  if (!own || !remote || !back || !transit || transit.isIgnored || transit.isOn()) return undefined;
  const flaw: Flaw = {
    severity: "warning",
    consequence: `Nothing in ${own.label} can be reached through the gateway of ${remote.label}.`,
    cause: `${peering.label} asks for that gateway, and ${back.label} does not offer it.`,
    help: "Set `allow_gateway_transit = true` on the peering that leads back.",
    settings: [transit, flag],
    fixes: [setTo(transit, "true")],
  };
  return { state: "blocked", part: "gateway", flaw };
}

const gatewayUsersOf = rivalsBy("azurerm_virtual_network_peering", "remote gateway", (peering) =>
  peering.get("use_remote_gateways").text === "true" ? endOf(peering, OWN)?.id : undefined,
);

function secondGateway(peering: Resource): Reason | undefined {
  const [first] = gatewayUsersOf(peering);
  return (
    first && {
      cause: `A network can use the gateway of one other, and ${namedBeside(first, peering)} uses one already.`,
      help: "Set `use_remote_gateways` on one of its peerings only.",
      settings: [peering, first].map((each) => each.get("use_remote_gateways")),
    }
  );
}

const source = `${LEARN}/virtual-network/virtual-network-manage-peering`;
const PEERING = "virtual_network_peering";

export const peeringChecks: readonly Check[] = [
  [PEERING, { kind: "route", find: returnHop }],
  [PEERING, accessHop],
  [PEERING, { kind: "route", find: transitHop }],
  [PEERING, { id: "second gateway", source, isUncertain: true, find: secondGateway }],
  [PEERING, { id: "ranges", source, find: overlapping }],
  // A gateway may be made by hand.
  [PEERING, { id: "no gateway", source, isUncertain: true, find: withoutGateway }],
];
