// GKE lets a private control plane in on ports 443 and 10250 only, and makes no rule for what the nodes send.
import { overlaps } from "../../../model/paths/ranges.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Flaw, Hop, HopFinder } from "../../../model/schema/facts.ts";
import { allOf } from "../../shared.ts";
import { webhookPortOf } from "../../webhooks.ts";
import { named } from "../../../model/resources/labels.ts";
import { egressBanOf, ingressHop, mayAdmit } from "../network/firewall.ts";
import { createsNetwork, placeOf } from "../network/places.ts";
import { mayBeFor, missesAllMachines } from "../network/tags.ts";
import { CLUSTER, FIREWALL, hasAny, NODE_POOL } from "../types.ts";
import { CONTROL_PLANE_RANGE, privateNodes } from "./settings.ts";

const ISTIO_PORT = 15017;

/** Those of any of its nodes. Undefined where its node pools may be made elsewhere. */
export function nodeTagsOf(cluster: Resource): Setting[] | undefined {
  const pools = allOf(cluster, NODE_POOL);
  if (pools.length === 0 && cluster.get("remove_default_node_pool").isOn()) return undefined;
  const paths = ["node_config.tags", "node_pool.node_config.tags", "node_pool_auto_config.network_tags.tags"];
  return [cluster, ...pools].flatMap((each) => paths.flatMap((path) => each.all(path)));
}

function controlPlaneRangeOf(cluster: Resource): Setting | undefined {
  const range = cluster.get(CONTROL_PLANE_RANGE);
  return range.isWritten && privateNodes(cluster).isOn() ? range : undefined;
}

const networkOfCluster = (cluster: Resource): Resource | undefined =>
  placeOf(cluster.whole, cluster.get("location")).network;

/** With several clusters, it is not known which one a chart or a rule is for. */
export function onlyCluster(resource: Resource): Resource | undefined {
  const [cluster, other] = allOf(resource, CLUSTER);
  return other ? undefined : cluster;
}

function webhookHops(cluster: Resource): Hop[] {
  const releases = allOf(cluster, "helm_release").filter(webhookPortOf);
  const range = releases.length > 0 && onlyCluster(cluster) ? controlPlaneRangeOf(cluster) : undefined;
  if (!range) return [];
  const from = range.text ? [range.text] : ("inside" as const);
  return releases.map((release) =>
    ingressHop(
      cluster,
      networkOfCluster(cluster),
      { from, port: webhookPortOf(release), to: () => nodeTagsOf(cluster) },
      {
        part: `webhook of ${release.blockAddress}`,
        who: "the control plane",
        // The code does not tell a peered control plane from a newer one, which may need no rule.
        isPresumed: true,
        consequence: `Calls from ${cluster.label} to the admission webhook of ${release.label} may time out.`,
        help: `Allow ${range.name} to the nodes on that port.`,
        settings: [release.get("chart"), range],
      },
    ),
  );
}

function outboundHop(cluster: Resource): Hop | undefined {
  const range = createsNetwork(cluster) && hasAny(cluster, [FIREWALL]) ? controlPlaneRangeOf(cluster) : undefined;
  const network = range && networkOfCluster(cluster);
  const mayCover = (destination: Setting): boolean => (range && overlaps(destination, range)) ?? true;
  const ban = network && range && egressBanOf(network, mayCover, () => nodeTagsOf(cluster));
  if (!ban || !range) return undefined;
  return {
    state: "blocked",
    part: "control plane",
    flaw: {
      severity: "warning",
      consequence: `The nodes of ${cluster.label} cannot reach its control plane.`,
      cause: `All outgoing traffic is denied by ${named(ban, "firewall rule")}, and no rule lets them out to its range.`,
      help: `Add an egress rule for ${range.name} on port 443.`,
      settings: [range, ban.get("deny")],
    },
  };
}

const sourcesOf = (rule: Resource): (string | undefined)[] => rule.all("source_ranges").map(({ symbol }) => symbol);

/** Its webhooks are mostly installed by other code, so this only counts when a change takes the last rule for them away. */
function controlPlaneRulesHop(cluster: Resource): Hop | undefined {
  const hasRules = hasAny(cluster, [FIREWALL]) || (cluster.previous && hasAny(cluster.previous, [FIREWALL]));
  const range =
    hasRules && !allOf(cluster, "helm_release").some(webhookPortOf) ? controlPlaneRangeOf(cluster) : undefined;
  if (!range) return undefined;
  const part = "control plane rules";
  const rules = allOf(cluster, FIREWALL).filter((rule) => !rule.get("allow").isEmpty);
  const by = rules.filter((rule) => sourcesOf(rule).includes(range.symbol));
  if (by.length > 0) return { state: "open", part, by };
  // A subnet never overlaps the control plane.
  const mayHold = (source: Setting): boolean =>
    overlaps(source, range) ?? !source.reads.some(({ attribute }) => attribute === "ip_cidr_range");
  const changed = rules.filter((rule) => !rule.previous || sourcesOf(rule.previous).join() !== sourcesOf(rule).join());
  if (changed.some((rule) => rule.all("source_ranges").some(mayHold))) return undefined;
  const flaw: Flaw = {
    severity: "warning",
    consequence: `The control plane of ${cluster.label} reaches its nodes only on ports 443 and 10250.`,
    cause: `No firewall rule names ${range.name} any more, so calls to webhooks on other ports will time out.`,
    help: "Keep the rule.",
    settings: [range, ...changed.map((rule) => rule.get("source_ranges"))],
  };
  return { state: "unknown", part, flaw };
}

export const gkeFirewallHops: readonly HopFinder[] = [
  { kind: "filter", find: webhookHops },
  { kind: "filter", find: outboundHop },
  { kind: "filter", find: controlPlaneRulesHop, needsBase: true },
];

/** A rule that is written for the control plane's calls to the nodes, and misses one end. */
export function controlPlaneRuleHop(rule: Resource): Hop | undefined {
  const cluster = rule.get("allow").isEmpty || rule.get("direction").text === "EGRESS" ? undefined : onlyCluster(rule);
  const range = cluster && controlPlaneRangeOf(cluster);
  if (!cluster || !range) return undefined;
  const [sources, targets] = [rule.all("source_ranges"), rule.all("target_tags")];
  const flaw = {
    severity: "warning",
    consequence: `${rule.label} does not let the control plane of ${named(cluster)} in.`,
  } as const;
  const part = "control plane";
  if (sources.some(({ symbol }) => symbol === range.symbol)) {
    // A rule for many sources is not written for the control plane.
    if (sources.length > 2 || mayBeFor(targets, () => nodeTagsOf(cluster)) || !missesAllMachines(rule))
      return undefined;
    const cause = "It is for network tags that none of the cluster's nodes has.";
    const help = "Give the nodes one of its `target_tags`.";
    return { state: "blocked", part, flaw: { ...flaw, cause, help, settings: [rule.get("target_tags")] } };
  }
  const isForControlPlane = rule.all("allow.ports").some(({ text }) => Number(text) === ISTIO_PORT);
  if (!isForControlPlane || sources.length === 0 || sources.some((each) => overlaps(each, range) ?? true))
    return undefined;
  const calls = { from: range.text ? [range.text] : "inside", port: ISTIO_PORT } as const;
  if (allOf(rule, FIREWALL).some((other) => mayAdmit(other, calls))) return undefined;
  const cause = "It opens the port of a webhook, and its `source_ranges` leave out the range that the calls come from.";
  const settings = [rule.get("source_ranges"), range];
  return { state: "blocked", part, flaw: { ...flaw, cause, help: `Allow ${range.name}.`, settings } };
}
