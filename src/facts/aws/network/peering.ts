// A peering carries traffic only once it is accepted, and both VPCs have a route to it.
import { isShared } from "../../../model/paths/named.ts";
import { overlaps } from "../../../model/paths/ranges.ts";
import { subnetOf, SUBNETS } from "../../../model/paths/subnets.ts";
import { UNKNOWN_KEY, type Relation } from "../../../model/resources/model.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Flaw, Hop, Reason, ResourceFacts } from "../../../model/schema/facts.ts";
import { docs } from "../../shared.ts";
import { destinationOf, ROUTE, routesIn, tableNamedBy, tableOf, TABLES, vpcOfTable } from "../routes.ts";
import { regionEvidenceOf, regionOfProvider, VPC } from "../types.ts";
import { areInOneModule } from "../../../model/paths/order.ts";

const PEERING = "aws_vpc_peering_connection";
const [ACCEPTER, ID] = [`${PEERING}_accepter`, "vpc_peering_connection_id"];
const source = "https://docs.aws.amazon.com/AWSEC2/latest/APIReference/API_CreateVpcPeeringConnection.html";
const PROVIDER =
  "https://github.com/hashicorp/terraform-provider-aws/blob/main/internal/service/ec2/vpc_peering_connection.go";
const NOT_ACTIVE = "https://github.com/hashicorp/terraform-provider-aws/issues/12113";

const peeringIn = (setting: Setting): Resource | undefined =>
  setting.referent(PEERING) ?? setting.referent(ACCEPTER)?.get(ID).referent(PEERING);

/** AWS takes a peering under `gateway_id` too. */
const targetOf = (route: Setting): Resource | undefined =>
  peeringIn(route.get(ID)) ?? peeringIn(route.get("gateway_id"));

const ROUTED: Relation = {
  name: "routes to peerings",
  applies: (type) => type === ROUTE || TABLES.includes(type),
  keysOf: (holder) =>
    routesIn(holder).flatMap((route) => targetOf(route)?.id ?? (route.get(ID).isWritten ? UNKNOWN_KEY : [])),
};

const vpcOfRoute = ({ resource }: Setting): Resource | undefined =>
  vpcOfTable(resource.type === ROUTE ? tableOf(resource) : resource);

const sidesOf = (peering: Resource): (Resource | undefined)[] =>
  ["vpc_id", "peer_vpc_id"].map((name) => peering.get(name).referent(VPC));

function misdirected(routes: readonly Setting[], vpc: Resource, peer: Resource | undefined): Flaw | undefined {
  if (!peer || peer.referrers("aws_vpc_ipv4_cidr_block_association", "vpc_id").length > 0) return undefined;
  const own = routes.filter((route) => vpc.is(vpcOfRoute(route)));
  const range = peer.get("cidr_block");
  const isWrong = (destination: Setting): boolean =>
    destination.isWritten && !(overlaps(destination, range) ?? destination.symbol !== vpc.get("cidr_block").symbol);
  const destination = own.map(destinationOf).find(isWrong);
  return (
    destination && {
      severity: "warning",
      consequence: `The route of ${destination.resource.label} to the peering leads nowhere.`,
      cause: `A peering delivers only to the addresses of ${peer.label}, and the destination has none of them.`,
      help: `Use the range of ${peer.label}.`,
      settings: [destination, range],
    }
  );
}

const holderOf = ({ resource }: Setting): Resource | undefined =>
  resource.type === ROUTE ? tableNamedBy(resource.get("route_table_id"))?.resource : resource;

const isSpare = (table: Resource | undefined): boolean =>
  table?.type === "aws_route_table" &&
  !isShared(table) &&
  !table.isReferredTo(/route_table_association$/) &&
  !table.mayBeLookedUpBy(table.type, `${table.type}s`);

const unusedRoute = (route: Setting, consequence: string, cause: string): Flaw => ({
  severity: "warning",
  consequence,
  cause,
  help: "Put the route into the tables of the subnets.",
  settings: [route.resource.type === ROUTE ? route.get("route_table_id") : route],
});

/** A table that is made here, and handed to nobody, gets no subnets elsewhere either. */
function onSpareTable(routes: readonly Setting[], vpc?: Resource): Flaw | undefined {
  const [route] = routes;
  if (!route || !routes.map(holderOf).every(isSpare)) return undefined;
  const cause = `No subnet is associated with ${holderOf(route)?.label}, which has the route.`;
  return unusedRoute(route, `No subnet${vpc ? ` of ${vpc.label}` : ""} has a route to the peering.`, cause);
}

function onIdleMainTable(routes: readonly Setting[], vpc: Resource): Flaw | undefined {
  const [route] = routes;
  if (!route || !routes.every((each) => vpc.is(holderOf(each))) || vpc.goesToUnreadModule) return undefined;
  // Another root may add subnets, which start out with the main table.
  if (vpc.mayBeLookedUpBy(VPC)) return undefined;
  const used = vpc.model.find(SUBNETS, vpc.id).map((subnet) => subnetOf(subnet)?.routeTable);
  if (used.length === 0 || used.some((table) => !table || vpc.is(table.resource))) return undefined;
  const cause = `${route.resource.label} is in the main route table, and each subnet uses another.`;
  return unusedRoute(route, `No subnet of ${vpc.label} has a route to the peering.`, cause);
}

/** A lookup may find this VPC, unless the route leads to this one's own range. */
function mayBeIn(vpc: Resource, route: Setting): boolean {
  const holder = vpcOfRoute(route);
  if (holder && !holder.isLookup) return vpc.is(holder);
  const [destination, range] = [destinationOf(route), vpc.get("cidr_block")];
  return !range.isWritten || destination.symbol !== range.symbol;
}

function routeHops(peering: Resource): Hop[] {
  const { model } = peering;
  const sides = sidesOf(peering);
  if (model.has(ROUTED, UNKNOWN_KEY)) return [];
  const routes = model
    .find(ROUTED, peering.id)
    .flatMap(routesIn)
    .filter((route) => peering.is(targetOf(route)));
  const spare = sides.some(Boolean) ? undefined : onSpareTable(routes);
  if (spare) return [{ state: "blocked", part: "requester", flaw: spare }];
  return sides.flatMap((vpc, index): Hop[] => {
    if (!vpc || vpc.isForeign) return [];
    const part = index === 0 ? "requester" : "accepter";
    const wrong = misdirected(routes, vpc, sides[1 - index]);
    if (wrong) return [{ state: "blocked", part, flaw: wrong }];
    const own = routes.filter((route) => mayBeIn(vpc, route));
    const unused = onSpareTable(own, vpc) ?? onIdleMainTable(own, vpc);
    if (unused) return [{ state: "blocked", part, flaw: unused }];
    if (own.length > 0) return [{ state: "open", part, by: own.map(({ resource }) => resource) }];
    // One finding is enough where neither side has a route.
    if (index === 1 && routes.length === 0 && sides[0]) return [];
    const flaw: Flaw = {
      severity: "warning",
      consequence: `No connection gets through ${peering.label}.`,
      cause: `Both VPCs need a route to it, and ${vpc.label} has none.`,
      help: "Add a route for the other VPC's range to the tables of its subnets.",
      settings: [peering.whole],
    };
    const mayGetOne =
      [peering, ...peering.referrers(ACCEPTER, ID)].some(isShared) ||
      peering.mayBeLookedUpBy(PEERING) ||
      vpc.referrers("aws_route_table", "vpc_id").some((table) => table.get("route").isIgnored);
    return [{ state: mayGetOne ? "unknown" : "blocked", part, flaw }];
  });
}

function sameRange(peering: Resource): Reason | undefined {
  const [own, peer] = sidesOf(peering).map((vpc) => vpc?.get("cidr_block"));
  if (!own?.isWritten || !peer?.isWritten || own.resource.is(peer.resource) || !overlaps(own, peer)) return undefined;
  const cause = `The ranges of ${own.resource.label} and ${peer.resource.label} overlap.`;
  return { cause, help: "Give one of them another range.", settings: [peering.get("peer_vpc_id"), own, peer] };
}

function acceptedAcrossRegions(peering: Resource): Reason | undefined {
  const [flag, region] = [peering.get("auto_accept"), peering.get("peer_region")];
  // The provider refuses it only when it creates the peering.
  if (!region.isWritten || peering.previous || !flag.isOn()) return undefined;
  const cause = "A peering with `peer_region` cannot accept itself.";
  return { cause, help: `Turn \`auto_accept\` off, and add an \`${ACCEPTER}\`.`, settings: [flag, region] };
}

function regionLeftOut(peering: Resource): Reason | undefined {
  const [, peer] = sidesOf(peering);
  const setting = peering.get("peer_region");
  if (!peer || peering.previous || setting.isWritten || setting.isIgnored) return undefined;
  const [own, its] = [peering, peer].map(regionOfProvider);
  if (own === undefined || its === undefined || own === its) return undefined;
  return {
    cause: `${peer.label} is in another region, and without \`peer_region\` AWS looks for it in this one.`,
    help: `Set \`peer_region\`, and accept the peering there with an \`${ACCEPTER}\`.`,
    settings: [peering.get("peer_vpc_id"), setting],
    evidence: regionEvidenceOf(peering, peer),
  };
}

/** For a peering with options of its own, or for the resource that sets them. */
function optionsTooEarly(holder: Resource): Reason | undefined {
  const peering = holder.type === PEERING ? holder : holder.get(ID).referent(PEERING);
  const option = ["requester", "accepter"]
    .map((side) => holder.get(`${side}.allow_remote_vpc_dns_resolution`))
    .find((each) => each.isOn());
  if (!option || !peering || peering.previous || peering.get("auto_accept").isOn()) return undefined;
  const [accepter] = peering.referrers(ACCEPTER, ID);
  if (!accepter || areInOneModule(holder, accepter) || (!holder.is(peering) && holder.waitsFor(accepter)))
    return undefined;
  return {
    cause: `Only an active peering takes options, and this is applied before ${accepter.label}.`,
    help: `Set them in an \`${PEERING}_options\` that takes its id from the accepter.`,
    settings: [option],
  };
}

const early = { id: "options", source: NOT_ACTIVE, isUncertain: true, find: optionsTooEarly };
const common = { noun: "peering", source: docs("aws", "vpc_peering_connection") };

export const peering: ResourceFacts[] = [
  {
    ...common,
    types: [PEERING],
    hops: [{ kind: "route", find: routeHops }],
    conflicts: [
      { id: "ranges", source, find: sameRange },
      { id: "other region", source: PROVIDER, find: acceptedAcrossRegions },
      { id: "no region", source, find: regionLeftOut },
      early,
    ],
  },
  { ...common, types: [`${PEERING}_options`], conflicts: [early] },
];
