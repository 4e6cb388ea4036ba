// The firewall rules for private traffic that can never apply.
import { contains, kindOfRange } from "../../../model/paths/ranges.ts";
import { setTo } from "../../../model/remedies/remedies.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Flaw, Hop, Reason, ResourceFacts } from "../../../model/schema/facts.ts";
import { allOf, docs } from "../../shared.ts";
import { controlPlaneRuleHop } from "../gke/firewall.ts";
import { CONTROL_PLANE_RANGE } from "../gke/settings.ts";
import { networkKeyOf } from "../identity.ts";
import { named, namedBeside } from "../../../model/resources/labels.ts";
import { CLUSTER, FIREWALL, isLeftToCallers, isSurelyEmpty, plain } from "../types.ts";
import { priorityOf } from "./firewall.ts";
import { mayBeInternet } from "./ranges.ts";
import { machinesIn, machinesTagged, missesAllMachines, tagsSettingOf } from "./tags.ts";

const isOutward = (rule: Resource): boolean => rule.get("direction").is("EGRESS");
const allowsNothing = (rule: Resource): boolean => rule.get("allow").isEmpty || rule.get("disabled").isOn();
const peersOf = (rule: Resource): Setting[] => rule.all(isOutward(rule) ? "destination_ranges" : "source_ranges");

const isPublic = (range: Setting): boolean => kindOfRange(range) !== undefined && mayBeInternet(range);

/** A denial of `0.0.0.0/0` leaves these alone. */
const isIpv6 = ({ text, reads }: Setting): boolean =>
  text?.includes(":") ?? reads.some(({ attribute }) => attribute.includes("ipv6"));

const NARROWING = ["target_tags", "target_service_accounts", "source_tags", "source_service_accounts"];

/** Whether it denies every protocol, between all the addresses that the rule is for. */
function deniesAllOf(ban: Resource, rule: Resource): boolean {
  if (!ban.valuesAt("deny.protocol").some(({ text }) => text === "all") || ban.get("disabled").isOn()) return false;
  const covers = (path: string): boolean => {
    const [denied, own] = [ban.all(path), rule.all(path)];
    const isDenied = (range: Setting): boolean => denied.some((each) => contains(each, range));
    const hasOtherPeers = path === "source_ranges" && !rule.get("source_tags").isEmpty;
    return (
      denied.every(({ text }) => text === "0.0.0.0/0") || (own.length > 0 && !hasOtherPeers && own.every(isDenied))
    );
  };
  return NARROWING.every((path) => ban.get(path).isEmpty) && ["source_ranges", "destination_ranges"].every(covers);
}

function overruledHop(rule: Resource): Hop | undefined {
  if (allowsNothing(rule)) return undefined;
  const ban = allOf(rule, FIREWALL).find(
    (other) =>
      priorityOf(other) <= priorityOf(rule) && isOutward(other) === isOutward(rule) && deniesAllOf(other, rule),
  );
  const network = ban && networkKeyOf(rule.get("network"));
  if (!ban || !network || network !== networkKeyOf(ban.get("network"))) return undefined;
  if (peersOf(rule).some((range) => isIpv6(range) || isPublic(range))) return undefined;
  return {
    state: "blocked",
    part: "overruled",
    flaw: {
      severity: "warning",
      consequence: `${rule.label} lets nothing through.`,
      cause: `All such traffic is denied by ${namedBeside(ban, rule)}, which goes first as its \`priority\` is the same or a lower number.`,
      help: "Give the rule a lower `priority` than the denial.",
      settings: [rule.get("priority"), ban.get("priority")],
    },
  };
}

/** A control plane is in a network of Google's, where no rule of this one admits anything. */
function inwardByDefaultHop(rule: Resource): Hop | undefined {
  const [direction, ranges] = [rule.get("direction"), rule.get("destination_ranges")];
  if (direction.written?.attribute || !ranges.written?.attribute || allowsNothing(rule) || onlyDestination(rule))
    return undefined;
  const [range, other] = ranges.each;
  const symbol = other ? undefined : range?.symbol;
  const cluster = (symbol ? allOf(rule, CLUSTER) : []).find((each) => each.get(CONTROL_PLANE_RANGE).symbol === symbol);
  if (!cluster) return undefined;
  const flaw: Flaw = {
    severity: "warning",
    consequence: `${rule.label} lets nothing through to the control plane of ${cluster.label}.`,
    cause: "With no `direction` it is an ingress rule, which applies only to the machines of its own network.",
    help: 'To let clients out to the control plane, set `direction = "EGRESS"`. If nothing denies that, remove the rule.',
    settings: [ranges, direction],
  };
  return { state: "blocked", part: "direction", flaw };
}

/** Other code may have machines with its tags, so this only counts when a change parts the rule from those here. */
function targetsHop(rule: Resource): Hop | undefined {
  const tags = rule.get("target_tags");
  if (tags.value.kind !== "list" || allowsNothing(rule) || tags.isIgnored) return undefined;
  const part = "targets";
  if (machinesTagged(rule).length > 0) return { state: "open", part };
  const left = rule.previous ? machinesTagged(rule.previous) : [];
  if (left.length === 0) return undefined;
  const machine = machinesIn(rule).find(({ previous }) => left.some((each) => each.is(previous)));
  const isForInternet = peersOf(rule).some(({ text }) => text === "0.0.0.0/0");
  if (!machine || tags.isEmpty || isForInternet || !missesAllMachines(rule)) return undefined;
  const flaw: Flaw = {
    severity: "warning",
    consequence: `${rule.label} no longer applies to ${named(machine)}, nor to any other machine of this code.`,
    cause: "None of them has one of its `target_tags`.",
    help: "Give both the same tag.",
    settings: [tags, tagsSettingOf(machine)],
  };
  return { state: "unknown", part, flaw };
}

const SOURCES = ["source_ranges", "source_tags", "source_service_accounts"];

/** A rule that names no source at all may be meant for everyone. One whose list is empty is not. */
function withoutSource(rule: Resource): Flaw | undefined {
  const sources = SOURCES.map((name) => rule.get(name));
  const isNone = (list: Setting): boolean => isSurelyEmpty(list) && !isLeftToCallers(list);
  const empty = sources.find((each) => each.written?.attribute);
  if (!empty || rule.isStandIn || !sources.every(isNone)) return undefined;
  if (isOutward(rule) || allowsNothing(rule)) return undefined;
  return {
    severity: "warning",
    consequence: `${rule.label} admits the whole internet, unless the provider refuses it.`,
    cause: `${empty.name} is empty and it has no other source, which Google takes for \`0.0.0.0/0\`.`,
    help: "Name a source, or make the rule only when there is one.",
    settings: [empty],
  };
}

/** The provider asks for a source only when it plans the rule. */
function onlyDestination(rule: Resource): Reason | undefined {
  const [direction, ranges] = [rule.get("direction"), rule.get("destination_ranges")];
  const isLeftOut = (name: string): boolean => !rule.get(name).written?.attribute;
  if (rule.isStandIn || !ranges.written?.attribute || !["direction", ...SOURCES].every(isLeftOut)) return undefined;
  return {
    cause: "With no `direction` it is an ingress rule, and it has a destination and no source.",
    help: 'Set `direction = "EGRESS"`.',
    settings: [ranges, direction],
    fixes: [setTo(direction, '"EGRESS"')],
  };
}

export const firewallRule: ResourceFacts = {
  ...plain("compute_firewall", "firewall rule"),
  conflicts: [
    { id: "direction", source: docs("google", "compute_firewall"), isUncertain: true, find: onlyDestination },
  ],
  pitfalls: [{ kind: "idle block", find: withoutSource }],
  hops: [
    { kind: "filter", find: overruledHop },
    { kind: "filter", find: inwardByDefaultHop },
    { kind: "filter", find: controlPlaneRuleHop },
    { kind: "filter", find: targetsHop, needsBase: true },
  ],
};
