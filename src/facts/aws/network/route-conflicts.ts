// The routes, and the associations of route tables, that AWS refuses.
import { rivalsBy } from "../../../model/resources/rivals.ts";
import type { Conflict, Reason, ResourceFacts } from "../../../model/schema/facts.ts";
import { misreferences } from "../../references.ts";
import { docs } from "../../shared.ts";
import { SUBNET, TRANSIT_GATEWAY } from "../types.ts";
import { interfaceAsGateway } from "./route-targets.ts";
import { namedBeside } from "../../../model/resources/labels.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import { straySubnetHop } from "./stray-subnets.ts";

const ASSOCIATION = "aws_route_table_association";
const TARGETS = [
  "gateway",
  "nat_gateway",
  "transit_gateway",
  "vpc_peering_connection",
  "vpc_endpoint",
  "network_interface",
];

interface Uniqueness {
  readonly type: string;
  /** The arguments for whose values there can be only one. */
  readonly keys: readonly string[];
  /** AWS takes a second request that is the same in these too. */
  readonly values: readonly string[];
  readonly rule: string;
}

function onlyOne({ type, keys, values, rule }: Uniqueness): Conflict["find"] {
  const rivalsOf = rivalsBy(type, keys.join(), (resource) => {
    const settings = keys.map((name) => resource.get(name));
    return settings.every(({ isWritten, isIgnored, symbol }) => isWritten && !isIgnored && symbol !== undefined)
      ? settings.map(({ symbol }) => symbol).join(" ")
      : undefined;
  });
  return (resource): Reason | undefined => {
    const rival = rivalsOf(resource).find((other) =>
      values.some((name) => other.get(name).symbol !== resource.get(name).symbol),
    );
    if (!rival) return undefined;
    return {
      cause: `${rule}, and ${namedBeside(rival, resource)} is that one.`,
      help: "Keep one of the two, or correct what it refers to.",
      // With the rival's settings too, it would be reported where inputs that are not known pick one of the two.
      settings: keys.map((name) => resource.get(name)),
    };
  };
}

/** AWS is lenient about the argument in which a target is given. */
const wrongGateway = (path: string): Conflict => ({
  ...misreferences(docs("aws", "route"), [path, TRANSIT_GATEWAY, "id"]),
  id: "gateway",
  isUncertain: true,
});

const DESTINATIONS = ["cidr_block", "ipv6_cidr_block", "prefix_list_id"].map((name) => `destination_${name}`);

/** A module makes its arguments null where it means to leave the route out. */
function withoutDestination(route: Resource): Reason | undefined {
  const settings = DESTINATIONS.map((name) => route.get(name));
  const [own, other] = settings.filter(({ written }) => written?.attribute);
  const value = own?.written?.attribute?.value;
  const branches = value?.kind === "conditional" && !other ? [value.whenTrue, value.whenFalse] : [];
  if (!own || !branches.some((each) => each.kind === "literal" && each.value === null) || own.isWritten)
    return undefined;
  return {
    cause: `A route needs a destination, and ${own.name} is null.`,
    help: "Leave the route out with `count`.",
    settings: [own],
  };
}

export const routeConflicts: readonly Conflict[] = [
  misreferences(docs("aws", "route"), ["route_table_id", "aws_route_table", "id"]),
  wrongGateway("transit_gateway_id"),
  interfaceAsGateway,
  { id: "no destination", source: docs("aws", "route"), blamesModuleFor: ["always"], find: withoutDestination },
  {
    id: "destination taken",
    source: docs("aws", "route"),
    isUncertain: true,
    find: onlyOne({
      type: "aws_route",
      keys: ["route_table_id", "destination_cidr_block"],
      values: TARGETS.map((name) => `${name}_id`),
      rule: "A table has one route for a destination",
    }),
  },
];

export const tableConflicts: readonly Conflict[] = [wrongGateway("route.transit_gateway_id"), interfaceAsGateway];

const source = docs("aws", "route_table_association");

export const tableAssociation: ResourceFacts = {
  types: [ASSOCIATION],
  noun: "association",
  source,
  hops: [{ kind: "route", find: straySubnetHop }],
  conflicts: [
    misreferences(source, ["subnet_id", SUBNET, "id"], ["route_table_id", "aws_route_table", "id"]),
    {
      id: "subnet taken",
      source,
      isUncertain: true,
      find: onlyOne({
        type: ASSOCIATION,
        keys: ["subnet_id"],
        values: ["route_table_id"],
        rule: "A subnet has one route table",
      }),
    },
  ],
};
