// Two resources for one rule of a security group. AWS refuses the second, which was mostly meant for another group or peer.
import { exactSymbolOf } from "../../../model/resources/exact-symbol.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Conflict, Reason } from "../../../model/schema/facts.ts";
import { namedBeside } from "../../../model/resources/labels.ts";
import { docs } from "../../shared.ts";
import { groupNamedBy, isOutward, portsOf, protocolNameOf, separateRulesOf } from "../security-groups.ts";
import { isOnPrivatePath } from "./rule-owners.ts";

/** One for each peer of a TCP rule that is surely in this group. */
function keysOf(rule: Resource, group: Resource): string[] {
  const protocol = protocolNameOf(rule.whole);
  const ports = portsOf(rule.whole, protocol);
  if (!ports || ports === "none" || groupNamedBy(rule.get("security_group_id"))?.key !== group.id) return [];
  const ranges = rule.get("cidr_blocks");
  const peers = [
    // A list that is not known would only split worlds.
    ...(ranges.value.kind === "list" ? ranges.each : []),
    ...["cidr_ipv4", "source_security_group_id", "referenced_security_group_id"].map((name) => rule.get(name)),
  ].flatMap((peer) => (peer.isWritten ? (exactSymbolOf(peer) ?? []) : []));
  const isForAll = /^(-1|all)$/i.test(rule.get(protocol).text ?? "");
  return peers.map((peer) => JSON.stringify([isOutward(rule), isForAll, ports, peer]));
}

function repeatedRule(group: Resource): Reason | undefined {
  const rules = separateRulesOf(group);
  if (rules.length < 2 || !isOnPrivatePath(group)) return undefined;
  const seen = new Map<string, Resource>();
  for (const rule of rules)
    for (const key of keysOf(rule, group)) {
      const first = seen.get(key) ?? rule;
      if (!first.is(rule))
        return {
          cause: `${rule.label} has the same ports and peer as ${namedBeside(first, rule)}, and a group takes a rule only once.`,
          help: "Remove one, or give it the group, port or peer that was meant.",
          settings: [rule, first].map((each) => each.get("security_group_id")),
        };
      seen.set(key, rule);
    }
  return undefined;
}

/** Two resources that were imported can share a rule. */
export const repeatedRules: Conflict = {
  id: "repeated rule",
  source: docs("aws", "security_group_rule"),
  isUncertain: true,
  find: repeatedRule,
};
