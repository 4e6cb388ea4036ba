import { removeBlock, rewrite, setTo, termOf } from "../../../model/remedies/remedies.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Flaw, Pitfall } from "../../../model/schema/facts.ts";
import { projectOf } from "../identity.ts";
import { named } from "../../../model/resources/labels.ts";
import { placedBy, subnetIn } from "../network/placement.ts";
import { hasAny, SUBNET } from "../types.ts";
import {
  ALLOW_LIST,
  allowedRanges,
  CONTROL_PLANE_RANGE,
  dnsSwitch,
  GLOBAL_ACCESS,
  hasInput,
  hasIpEndpoints,
  ipOffIn,
  ipSwitch,
  PRIVATE_BLOCK,
  privateEndpoint,
  privateNodes,
  severityWithIpOff,
} from "./settings.ts";

export const gkePitfalls: readonly Pitfall[] = [
  { kind: "idle block", find: rangeWithoutPrivateNodes },
  { kind: "never settles", find: unsettledWithIpOff },
  { kind: "never settles", find: googleAccessOff },
  { kind: "empty allow-list", find: emptyAllowList },
  { kind: "spare endpoints", find: spareIpEndpoints },
];

function emptyAllowList(cluster: Resource): ReturnType<Pitfall["find"]> {
  const allowList = cluster.get(ALLOW_LIST);
  if (allowList.isEmpty || allowList.isIgnored || allowedRanges(cluster).length > 0) return undefined;
  if (allowList.get("gcp_public_cidrs_access_enabled").isOn()) return undefined;
  if (!hasIpEndpoints(cluster)) {
    return {
      severity: severityWithIpOff(cluster),
      consequence: `Every plan shows a change to ${cluster.label}.`,
      cause: `It gets an empty \`${ALLOW_LIST}\`, which is never stored while the IP endpoints are off.`,
      help: hasInput(cluster, "enable_private_endpoint")
        ? "The module always writes that block for a private endpoint, so keep the IP endpoints on, or use the resource directly."
        : "Write the block only while the IP endpoints are on.",
      settings: [allowList, ipSwitch(cluster)],
      fixes: [allowList.get("cidr_blocks").block ? undefined : removeBlock(allowList)],
    };
  }
  // With a private endpoint the API demands the block, ranges or not.
  if (privateEndpoint(cluster).isOn()) return undefined;
  return {
    severity: "warning",
    onlyIfPublicClient: true,
    consequence: `Clients here will not reach ${cluster.label} at its public endpoint.`,
    cause: `Its \`${ALLOW_LIST}\` has no ranges, which means nobody, not everybody.`,
    help: "List the ranges that need access, or write the block only when there are some.",
    settings: [allowList, allowList.get("cidr_blocks")],
  };
}

function spareIpEndpoints(cluster: Resource): Flaw | undefined {
  if (!dnsSwitch(cluster).isOn() || !hasIpEndpoints(cluster) || allowedRanges(cluster).length > 0) return undefined;
  const isOpen = !privateEndpoint(cluster).isOn() && cluster.get(ALLOW_LIST).isEmpty;
  return {
    severity: isOpen ? "warning" : "notice",
    consequence: `The IP endpoints of ${cluster.label} stay on, although every client here uses its DNS endpoint.`,
    cause: `Turning the DNS endpoint on does not turn them off${isOpen ? ", and the public one answers the whole internet" : ""}.`,
    help: `Write ${ipOffIn(cluster)}.`,
    settings: [dnsSwitch(cluster)],
  };
}

/** With the IP endpoints off, the provider reads back a private endpoint, no allow-list and no global access. */
function unsettledWithIpOff(cluster: Resource): Flaw | undefined {
  if (hasIpEndpoints(cluster)) return undefined;
  const flag = privateEndpoint(cluster);
  const globalAccess = cluster.get(GLOBAL_ACCESS);
  const [range] = allowedRanges(cluster);
  const clashes = [
    {
      setting: flag,
      isWrong: !cluster.get(PRIVATE_BLOCK).isEmpty && !flag.isOn(),
      reads: "`enable_private_endpoint` as true",
      help: hasInput(cluster, "enable_private_endpoint")
        ? "With private nodes this module drifts either way, so keep the IP endpoints on, or use the resource directly."
        : "Set `enable_private_endpoint = true`.",
      value: "true",
    },
    {
      setting: globalAccess,
      isWrong: globalAccess.isOn(),
      reads: "global access as off",
      help: "Turn global access off.",
      value: "false",
    },
    {
      setting: range,
      isWrong: true,
      reads: "the allow-list as absent",
      help: "Remove the allow-list.",
      value: undefined,
    },
  ];
  const clash = clashes.find(({ setting, isWrong }) => setting && isWrong && !setting.isIgnored);
  if (!clash?.setting) return undefined;
  return {
    severity: severityWithIpOff(cluster),
    consequence: `Every plan shows a change to ${cluster.label}.`,
    cause: `With the IP endpoints off, the provider always reads ${clash.reads}.`,
    help: clash.help,
    settings: [clash.setting, ipSwitch(cluster)],
    fixes: [clash.value === undefined ? undefined : setTo(clash.setting, clash.value)],
  };
}

/** GKE leaves the subnet of a Shared VPC alone. A published module writes `false` unasked, which its users put up with. */
function googleAccessOff(cluster: Resource): Flaw | undefined {
  const subnet = hasAny(cluster, [SUBNET]) ? subnetIn(placedBy(cluster.whole, cluster.get("location"))) : undefined;
  const flag = subnet?.get("private_ip_google_access");
  if (
    !subnet ||
    subnet.outerCall ||
    flag?.text !== "false" ||
    flag.isIgnored ||
    projectOf(subnet) !== projectOf(cluster)
  )
    return undefined;
  if (!privateNodes(cluster).isOn()) return undefined;
  return {
    severity: "warning",
    consequence: `The plan after the one that creates ${cluster.label} shows a change to ${named(subnet)}.`,
    cause: "GKE turns Private Google Access on in the subnet of private nodes, and the code turns it off.",
    help: `Set ${flag.name} to true.`,
    settings: [flag, privateNodes(cluster)],
    fixes: [setTo(flag, "true")],
  };
}

function rangeWithoutPrivateNodes(cluster: Resource): Flaw | undefined {
  if (!cluster.provider.is(">= 3.25, < 4")) return undefined;
  const [nodes, range] = [privateNodes(cluster), cluster.get(CONTROL_PLANE_RANGE)];
  if (!range.isWritten || nodes.isOn()) return undefined;
  const condition = nodes.comesFromVariable ? termOf(nodes) : undefined;
  return {
    severity: "error",
    consequence: `Plans for ${cluster.label} fail.`,
    cause: "`master_ipv4_cidr_block` is set while `enable_private_nodes` is false, which provider 3.x rejects.",
    help: `Make the range null without private nodes, or make \`${PRIVATE_BLOCK}\` a dynamic block.`,
    settings: [range, nodes],
    fixes: [
      rewrite(
        range,
        "Set the range only with private nodes.",
        () => condition && `${condition} ? ${termOf(range)} : null`,
      ),
    ],
  };
}
