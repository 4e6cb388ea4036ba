// Whether the packets of a client are routed to the endpoint.
import type { Resource } from "../../resources/resource.ts";
import type { Setting } from "../../resources/setting.ts";
import type { Entrance, Flaw, Hop, Subnet } from "../../schema/facts.ts";
import {
  clientOf,
  clientsIn,
  clientsReferringTo,
  entranceOf,
  ENTRANCES,
  isSetUpFor,
  newestOf,
  worstOff,
} from "../entrances.ts";
import { createdHere, isSame } from "../named.ts";
import { anySubnetOf, subnetOf, SUBNETS, wayOf } from "../subnets.ts";

export function routeTableHop(endpoint: Resource): Hop | undefined {
  const entrance = entranceOf(endpoint);
  const tables = entrance?.routeTables;
  if (!entrance || !tables) return undefined;
  if (tables.setting.isIgnored) return { state: "unknown" };
  if (tables.items.length === 0 && isLeftEmpty(endpoint, entrance, tables.setting)) return undefined;
  const flaw = tables.items.length === 0 ? onNoTable(endpoint, entrance) : leftOut(endpoint, entrance, tables);
  if (flaw) return { state: tables.mayGrow ? "unknown" : "blocked", flaw };
  const dropped = droppedSubnet(endpoint, entrance);
  if (dropped) return { state: "unknown", flaw: bypassing(endpoint, entrance, dropped) };
  return { state: "open", by: tables.items.map(({ setting }) => setting.resource) };
}

/** Defaults that make no subnet make no table for one either, and are nobody's real inputs. */
function isLeftEmpty({ model }: Resource, { network }: Entrance, list: Setting): boolean {
  return list.comesFromDefault && createdHere(network) !== undefined && !model.has(SUBNETS, network?.key ?? "");
}

function onNoTable(endpoint: Resource, { leadsTo, network, routeTables }: Entrance): Flaw {
  const settings = routeTables ? [routeTables.setting, ...routeTables.chosenBy] : [];
  return {
    severity: "warning",
    consequence: `No traffic to ${leadsTo} goes through ${endpoint.label}.`,
    cause: "A gateway endpoint works through route tables, and this one is on none.",
    help: `List the route tables of the clients' subnets in ${settings[0]?.name}.`,
    settings,
    presumes: [anySubnetOf(network)],
  };
}

/** Whether some endpoint for the same service may serve the subnet. One without routes serves the whole network. */
function mayBeServed(
  subnet: Resource,
  endpoint: Resource,
  { scope, part }: Entrance,
  table = subnetOf(subnet)?.routeTable,
): boolean {
  const twins = scope === undefined ? [endpoint] : endpoint.model.find(ENTRANCES, scope);
  return (
    !table ||
    twins.some((twin) => {
      const other = entranceOf(twin);
      if (!other || (other.part ?? part) !== part) return false;
      return other.routeTables?.items.some((item) => isSame(item, table) ?? true) ?? true;
    })
  );
}

function leftOut(endpoint: Resource, entrance: Entrance, { isForAll }: { isForAll: boolean }): Flaw | undefined {
  const { network, part } = entrance;
  if (!createdHere(network) || part === undefined) return undefined;
  const subnets = endpoint.model.find(SUBNETS, network?.key ?? "");
  const unserved = subnets.filter((subnet) => !mayBeServed(subnet, endpoint, entrance));
  if (unserved.length === 0) return undefined;
  const clients = clientsIn(endpoint, network);
  const runsIn = (subnet: Resource): Resource[] =>
    clients.filter((client) => clientOf(client)?.subnets.some(({ key }) => key === subnet.id));
  const stoppedIn = (subnet: Resource): Resource[] =>
    runsIn(subnet).filter((each) => {
      const client = clientOf(each);
      return isSetUpFor(client, part) && (wayOf(subnet) === "no" || client?.mayBePublic === false);
    });

  const deadEnds = unserved.filter((each) => wayOf(each) === "no" || wayOf(each) === "directly");
  const cutOff = deadEnds.map(stoppedIn);
  const worst = worstOff(cutOff.flat(), part);
  const home = worst && deadEnds[cutOff.findIndex((each) => each.includes(worst.stopped))];
  if (worst && home) {
    const { stopped, stops, severity } = worst;
    const flaw = bypassing(endpoint, entrance, home);
    return {
      ...flaw,
      severity,
      consequence: `${stopped.label} cannot reach ${entrance.leadsTo}.`,
      settings: [...flaw.settings, stopped.whole],
      notes: [...(flaw.notes ?? []), { span: stopped.span, message: `${stopped.label} runs there` }],
      stops,
    };
  }
  const isUsed = (subnet: Resource): boolean => subnet.isExported || runsIn(subnet).length > 0;
  const behindNat = unserved.find((subnet) => wayOf(subnet) === "by NAT" && isForAll && isUsed(subnet));
  const anyPrivate = unserved.find((subnet) => wayOf(subnet) === "by NAT") ?? unserved[0];
  const servesOnlyPublic = (): boolean =>
    isForAll &&
    wayOf(anyPrivate) === "by NAT" &&
    subnets.every((each) => unserved.includes(each) || wayOf(each) === "directly");
  const subnet = behindNat ?? (unserved.length === subnets.length || servesOnlyPublic() ? anyPrivate : undefined);
  return subnet && bypassing(endpoint, entrance, subnet);
}

/** Where a reader of the outputs may give it another, the one that this code gives it. */
const tableOf = (subnet: Resource): Subnet["routeTable"] =>
  subnetOf(subnet)?.routeTable ?? subnetOf(subnet)?.ownRouteTable;

/** A private subnet that the base served, and that nothing serves now. */
function droppedSubnet(endpoint: Resource, entrance: Entrance): Resource | undefined {
  const earlier = entranceOf(endpoint.previous)?.routeTables?.items ?? [];
  const subnets = earlier.length > 0 ? endpoint.model.find(SUBNETS, entrance.network?.key ?? "") : [];
  return subnets.find((subnet) => {
    const table = tableOf(subnet);
    const wasServed = table && table.leadsOut !== "directly" && earlier.some(({ key }) => key === table.key);
    return wasServed && !mayBeServed(subnet, endpoint, entrance, table);
  });
}

function bypassing(endpoint: Resource, { leadsTo, routeTables }: Entrance, subnet: Resource): Flaw {
  const table = tableOf(subnet);
  const settings = routeTables ? [routeTables.setting] : [];
  const name = table?.resource?.facts.network ? "the network's main route table" : table?.resource?.label;
  // The parts of a published module all have the label of its call.
  const uses =
    name && name !== subnet.label ? `That subnet uses ${name}, which` : "A subnet there has a route table that";
  return {
    severity: "warning",
    consequence:
      table?.leadsOut === "no"
        ? `Clients in ${subnet.label} cannot reach ${leadsTo}.`
        : `Traffic from ${subnet.label} to ${leadsTo} bypasses ${endpoint.label}.`,
    cause: `${uses} the gateway endpoint is not on.`,
    help: `Add that table to ${settings[0]?.name}.`,
    // It holds wherever the subnet is created.
    settings: [...settings, subnet.whole],
    notes: [{ span: subnet.span, message: `${subnet.label} has no route to the endpoint` }],
  };
}

export function regionHop(endpoint: Resource): Hop | undefined {
  const region = entranceOf(endpoint)?.onlyRegion;
  if (!region) return undefined;
  const stops = region.reachedThrough
    .flatMap(clientsReferringTo)
    .filter((client) => (clientOf(client)?.region ?? region.name) !== region.name);
  const stopped = newestOf(stops);
  if (!stopped) return { state: "unknown" };
  const consequence = `${stopped.label} is in another region than ${endpoint.label}, and cannot reach it.`;
  const notes = [{ span: stopped.span, message: `${stopped.label} uses the endpoint` }];
  return { state: "blocked", flaw: { ...region, severity: "error", consequence, notes, stops } };
}
