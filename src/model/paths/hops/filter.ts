// Whether an endpoint's security groups admit its clients.
import type { Relation } from "../../resources/model.ts";
import type { Resource } from "../../resources/resource.ts";
import type { FilterRule, Flaw, Hop } from "../../schema/facts.ts";
import { entranceOf, isSetUpFor, worstOff } from "../entrances.ts";
import { filterOf, hasGroup, mayAdmit } from "../filters.ts";
import { createdHere, isShared, namedResource } from "../named.ts";
import { SUBNETS, wayOf } from "../subnets.ts";
import { clientsAt, doorOf, notAdmitted, type Door } from "./door.ts";
import { revokedAtDoor } from "./revoked.ts";

/** By each group that their rules name. */
const GROUPS: Relation = {
  name: "security groups",
  applies: (_, facts) => facts.filter !== undefined,
  keysOf: (group) => (filterOf(group)?.rules ?? []).flatMap(({ groups }) => groups.map(({ key }) => key)),
};

export function filterHop(endpoint: Resource): Hop | undefined {
  if (!entranceOf(endpoint)?.filter) return undefined;
  const door = doorOf(endpoint);
  if (!door || door.attached.setting.isIgnored) return { state: "unknown" };
  const backwards = backwardsRule(door);
  if (backwards) return { state: "blocked", flaw: backwards };
  const flaw = shutOut(door);
  const mayGrow = door.attached.mayGrow || door.filters.some((filter) => filter.mayGrow);
  if (flaw) return { state: mayGrow ? "unknown" : "blocked", flaw };
  const revoked = revokedAtDoor(door);
  if (revoked) return { state: "unknown", flaw: revoked };
  return { state: "open", by: door.rules.map(({ setting }) => setting.resource) };
}

function shutOut(door: Door): Flaw | undefined {
  const { entrance, attached, rules } = door;
  const clients = attached.takesName ? clientsAt(door) : [];
  const keptOut = clients.filter(([, client]) => isSetUpFor(client, entrance.part) && !mayAdmit(door, client));
  const worst = worstOff(
    keptOut.map(([resource]) => resource),
    entrance.part,
  );
  if (worst) return { ...notAdmitted(door, worst.stopped.label, worst.severity, worst.stopped), stops: worst.stops };
  if (rules.length === 0) return notAdmitted(door, undefined, "warning");
  const admitsOnlyItself = rules.every(
    ({ hasOtherPeers, ranges, groups }) =>
      !hasOtherPeers && ranges.length === 0 && groups.every(({ key }) => attached.items.some((own) => own.key === key)),
  );
  const [first] = clients[0] ?? [];
  if (first && admitsOnlyItself && !clients.some(([, client]) => mayAdmit(door, client)))
    return notAdmitted(door, first.label, "warning", first);
  const subnet = attached.takesName ? subnetKeptOut(door) : undefined;
  // The stacks that read its outputs may add the subnets that are admitted.
  if (subnet)
    return notAdmitted(
      door,
      `Clients in ${subnet.label}`,
      entrance.network?.resource?.isExported ? "notice" : "warning",
      subnet,
    );
  const [caller] = groupsNaming(door, "out").find(([group]) => isKeptOut(door, group)) ?? [];
  return caller && notAdmitted(door, `The members of ${caller.label}`, "warning", caller);
}

/** One of the private subnets, where rules for ranges admit none of them, and no other network leads here. */
function subnetKeptOut(door: Door): Resource | undefined {
  const network = createdHere(door.entrance.network);
  if (!network || door.rules.some(({ groups }) => groups.length > 0)) return undefined;
  const isAdmitted = (subnet: Resource): boolean => mayAdmit(door, { subnets: [namedResource(subnet)] });
  const own = door.entrance.subnets?.items.flatMap(({ resource }) => resource ?? []) ?? [];
  if (own.length === 0 || own.some(isAdmitted) || clientsAt(door).some(([, client]) => mayAdmit(door, client)))
    return undefined;
  const inner = network.model.find(SUBNETS, network.id).filter((each) => wayOf(each) !== "directly");
  const mayServeOthers = network.goesToUnreadModule || network.facts.network?.(network).isJoined !== false;
  return mayServeOthers || inner.some(isAdmitted) ? undefined : inner[0];
}

/** The other groups with a rule for the endpoint's own group, on its port. */
function groupsNaming({ endpoint, attached }: Door, direction: FilterRule["direction"]): [Resource, FilterRule][] {
  const keys = attached.items.map(({ key }) => key);
  const isAbout = (rule: FilterRule): boolean =>
    rule.direction === direction &&
    rule.ports?.[0] === attached.port &&
    rule.ports?.[1] === attached.port &&
    rule.groups.some(({ key }) => keys.includes(key));
  return keys
    .flatMap((key) => (attached.port === undefined ? [] : endpoint.model.find(GROUPS, key)))
    .flatMap((group): [Resource, FilterRule][] => {
      const rule = keys.includes(group.id) ? undefined : filterOf(group)?.rules.find(isAbout);
      return rule ? [[group, rule]] : [];
    });
}

/** A member may be admitted by another group of its own, or by its address. */
function isKeptOut(door: Door, group: Resource): boolean {
  const members = clientsAt(door).filter(([, client]) => hasGroup(client, namedResource(group)));
  if (members.length > 0) return !members.some(([, client]) => mayAdmit(door, client));
  return isShared(group) && !mayAdmit(door, { groups: [namedResource(group)], subnets: [] });
}

/** An endpoint never opens a connection, so a rule that lets its group in to a client's was meant the other way round. */
function backwardsRule(door: Door): Flaw | undefined {
  const isOnlyOfEndpoints = (): boolean =>
    !clientsAt(door).some(([, client]) => door.attached.items.some((own) => hasGroup(client, own)));
  const [group, rule] = groupsNaming(door, "in").find(([each]) => isKeptOut(door, each)) ?? [];
  if (!group || !rule || !isOnlyOfEndpoints()) return undefined;
  const flaw = notAdmitted(door, `The members of ${group.label}`, "warning");
  return {
    ...flaw,
    cause: `${flaw.cause} This rule admits the endpoint to them instead.`,
    help: "Swap the two groups of the rule.",
    settings: [rule.setting, ...flaw.settings],
  };
}
