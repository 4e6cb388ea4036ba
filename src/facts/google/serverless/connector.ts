// The Serverless VPC Access connectors that Google refuses to make.
import { prefixLengthOf } from "../../../model/paths/ranges.ts";
import { setTo } from "../../../model/remedies/remedies.ts";
import { providerConfigurationOf } from "../../../model/resources/provider-configuration.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Flaw, Reason, Rejection, ResourceFacts } from "../../../model/schema/facts.ts";
import { misreferences } from "../../references.ts";
import { docs } from "../../shared.ts";
import { isDeployed } from "../elsewhere.ts";
import { named } from "../../../model/resources/labels.ts";
import { placementConflicts, subnetIn } from "../network/placement.ts";
import { rangeInUse } from "../network/ranges.ts";
import { CONNECTOR, isLeftToCallers, isMissing, PROVIDER_REPORTS, SUBNET } from "../types.ts";

const source = docs("google", "vpc_access_connector");
const UPGRADE_GUIDE = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_6_upgrade";

function rangeOfOtherSize(connector: Resource): Reason | undefined {
  const name = connector.get("subnet.name");
  const subnet = subnetIn({ subnet: name });
  const range = (subnet ?? connector).get("ip_cidr_range");
  if ((prefixLengthOf(range) ?? 28) === 28) return undefined;
  return {
    cause: `A connector takes exactly a /28, and ${subnet ? named(subnet) : (range.shown ?? "its range")} is not one.`,
    help: `Give it a /28 ${subnet ? "subnet " : ""}of its own.`,
    settings: subnet ? [name, range] : [range],
  };
}

function unfitName(connector: Resource): Reason | undefined {
  const name = connector.get("name");
  // An empty prefix or a placeholder in a default is there to be replaced.
  if (/[^-a-z\d*]|^[-\d]|-$/.test(name.outline) && !isLeftToCallers(name)) {
    const cause =
      "The name of a connector has only lower-case letters, digits and inner hyphens, and starts with a letter.";
    return { cause, help: "Rename it.", settings: [name] };
  }
  if (name.outline.replaceAll("*", "").length <= 25) return undefined;
  return { cause: "The name of a connector has at most 25 characters.", help: "Shorten it.", settings: [name] };
}

/** Both are computed, so a deployed connector keeps what it has. Outside a module, only a change shows that it is new. */
function withoutSize(connector: Resource): Rejection | undefined {
  const [instances, throughput] = [connector.get("max_instances"), connector.get("max_throughput")];
  if (!connector.provider.is(">= 6") || !isMissing(instances) || !isMissing(throughput)) return undefined;
  if (isDeployed(connector) || (!connector.isNew && providerConfigurationOf(connector))) return undefined;
  return {
    cause:
      "A new connector needs `max_instances` or `max_throughput`, and the provider no longer has a default for them.",
    help: "Set `min_instances` and `max_instances`, such as 2 and 3.",
    settings: [instances],
    since: "6.0",
  };
}

/** https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/commit/35c58eb5c */
function emptySubnetBlock(connector: Resource): Flaw | undefined {
  const block = connector.get("subnet");
  if (block.isEmpty || block.isIgnored || block.get("name").isWritten) return undefined;
  return {
    severity: "warning",
    consequence: `Every plan shows a change to ${connector.label}.`,
    cause: "It gets a `subnet` block with no name, which is never stored.",
    help: "Write the block only when there is a subnet.",
    settings: [block],
  };
}

const THROUGHPUTS = { max: 300, min: 200 };

/** https://github.com/hashicorp/terraform-provider-google/issues/10244 */
function unlikeThroughput(connector: Resource): Flaw | undefined {
  for (const [end, fallback] of connector.provider.is("< 6") ? Object.entries(THROUGHPUTS) : []) {
    const [instances, throughput] = [connector.get(`${end}_instances`), connector.get(`${end}_throughput`)];
    const [stored, planned] = [Number(instances.text) * 100, throughput.isWritten ? Number(throughput.text) : fallback];
    if (!stored || !planned || stored === planned || throughput.isIgnored) continue;
    return {
      severity: "warning",
      consequence: `Every plan replaces ${connector.label}, which cuts its clients off.`,
      cause: `The cloud works ${throughput.name} out from ${instances.name}, and the provider plans another value${throughput.isWritten ? "" : " by default"}.`,
      help: `Set ${throughput.name} to 100 for each instance, or upgrade to provider 6.`,
      settings: [instances, throughput],
      fixes: [setTo(throughput, String(stored))],
    };
  }
  return undefined;
}

export const connector: ResourceFacts = {
  types: [CONNECTOR],
  noun: "connector",
  source,
  namedBy: "name",
  pitfalls: [
    { kind: "idle block", blamesModuleFor: ["constant", "default"], find: emptySubnetBlock },
    { kind: "never settles", find: unlikeThroughput },
  ],
  conflicts: [
    { id: "range size", source: `${PROVIDER_REPORTS}/5233`, find: rangeOfOtherSize },
    { id: "range in use", source: `${PROVIDER_REPORTS}/16690`, find: rangeInUse },
    { id: "name", source, find: unfitName },
    { id: "no size", source: UPGRADE_GUIDE, isUncertain: true, find: withoutSize },
    misreferences(source, ["subnet.name", SUBNET, "name"]),
    ...placementConflicts(source, (each) => [{ subnet: each.get("subnet.name"), location: each.get("region") }]),
  ],
};
