import { makeDynamic, removeBlock, termOf } from "../../model/remedies/remedies.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type {
  Address,
  EmptyList,
  Exposure,
  Flaw,
  KeptSetting,
  Naming,
  ResourceFacts,
} from "../../model/schema/facts.ts";
import { USERS } from "../../model/schema/roles.ts";
import { openingsBy, publicNodesBy } from "../public-switch.ts";
import { always, docs, everyoneIn, throughLookup } from "../shared.ts";
import { aksConflicts } from "./aks-conflicts.ts";
import { registriesOf } from "./aks-roles.ts";
import {
  isPrivate,
  isZoneKeyword,
  privateSwitch,
  PROFILE,
  RANGE_PATHS,
  rangesOf,
  NODE_SWITCHES,
} from "./aks-settings.ts";
import { openRangeAmong } from "./firewalls.ts";
import { clientIn } from "./network.ts";
import { registeringZone } from "./suggested-zones.ts";
import { normalLocation, regionIn } from "./regions.ts";

const TYPE = "azurerm_kubernetes_cluster";

const empty = { severity: "error", otherInputs: "warning", hurts: USERS } as const;
/** `host` is a whole URL, so it takes the place of the template around a name. */
const TO_HOST = ["", ":443"].flatMap((port) => [
  ...["fqdn", "private_fqdn"].map((name) => ({ from: `"https://\${@.${name}}${port}"`, to: "@.kube_config[0].host" })),
  ...["cluster_fqdn", "cluster_private_fqdn"].map((name) => ({ from: `"https://\${@.${name}}${port}"`, to: "@.host" })),
]);
/** `host` is also sensitive, which would fail the plan at an output that gets it. */
const viaHost = (cluster: Resource): typeof TO_HOST => (cluster.isExported ? [] : TO_HOST);
const RIGHT_HOST = "Read `kube_config[0].host`, which is right for either kind of cluster";

function fqdn(cluster: Resource): Address {
  if (!isPrivate(cluster)) return { reach: "public" };
  const publicName = cluster.get("private_cluster_public_fqdn_enabled");
  const settings = [privateSwitch(cluster), publicName];
  if (publicName.isOn()) return { reach: "public", resolvesPrivately: true, settings, instead: ["private_fqdn"] };
  const cause = "A private cluster has no public name unless `private_cluster_public_fqdn_enabled` is true.";
  return {
    reach: "public",
    instead: ["private_fqdn"],
    dead: {
      ...empty,
      kind: "empty",
      respellings: viaHost(cluster),
      cause,
      help: cluster.isTranslated ? "Read `privateFQDN`." : `${RIGHT_HOST}, or \`private_fqdn\`.`,
      settings,
    },
  };
}

function privateFqdn(cluster: Resource): Address {
  if (isPrivate(cluster)) return { reach: "private" };
  const cause = "Only a private cluster has that name, and `private_cluster_enabled` is false.";
  return {
    reach: "private",
    instead: ["fqdn"],
    dead: {
      ...empty,
      kind: "empty",
      respellings: viaHost(cluster),
      cause,
      help: cluster.isTranslated ? "Read `fqdn`." : `${RIGHT_HOST}, or \`fqdn\`.`,
      settings: [privateSwitch(cluster)],
    },
  };
}

const host = (): Address => ({ reach: "dns" });
const addresses = { fqdn, private_fqdn: privateFqdn, "kube_config.host": host, "kube_admin_config.host": host };

function adminConfig(cluster: Resource): "one" | EmptyList {
  const [directory, noLocalAccounts] = [
    cluster.get("azure_active_directory_role_based_access_control"),
    cluster.get("local_account_disabled"),
  ];
  const legacy = cluster.get("role_based_access_control.azure_active_directory");
  const hasDirectory = !directory.isEmpty || !legacy.isEmpty;
  if (hasDirectory && !noLocalAccounts.isOn()) return "one";
  const cause = hasDirectory
    ? "A cluster with `local_account_disabled` has no admin credentials."
    : "That list is only filled for a cluster with `azure_active_directory_role_based_access_control`.";
  const isOptional = hasDirectory ? noLocalAccounts.comesFromVariable : directory.isDynamic || legacy.isDynamic;
  return {
    ...empty,
    isOptional,
    reach: "dns",
    cause,
    help: "Read `kube_config` instead.",
    settings: [hasDirectory ? noLocalAccounts : directory],
  };
}

function exposure(cluster: Resource): Exposure {
  const flag = privateSwitch(cluster);
  if (flag.isOn()) return { level: "closed", cause: "It is a private cluster.", settings: [flag] };
  const ranges = rangesOf(cluster);
  const everyone = openRangeAmong(ranges);
  if (ranges.length > 0 && !everyone)
    return { level: "allow-listed", opening: "error", cause: "It is no longer a private cluster.", settings: [flag] };
  const cause = everyone
    ? `Its authorized ranges include ${everyoneIn(everyone)}.`
    : "It is not a private cluster, and has no authorized ranges.";
  return { level: "open", opening: "error", cause, settings: everyone ? [everyone, flag] : [flag] };
}

function idleProfile(cluster: Resource): Flaw | undefined {
  const profile = cluster.get(PROFILE);
  const [ranges, subnet] = [profile.get("authorized_ip_ranges"), profile.get("subnet_id")];
  if (profile.isEmpty || profile.isIgnored || ranges.isIgnored || !ranges.isEmpty || subnet.isWritten) return undefined;
  if (["vnet_integration_enabled", "virtual_network_integration_enabled"].some((name) => profile.get(name).isOn()))
    return undefined;
  const holdsOnlyRanges = [...(profile.block?.attributes.keys() ?? [])].every(
    (name) => name === "authorized_ip_ranges",
  );
  const term = termOf(ranges)?.replace(/^\((.*)\)$/, "$1");
  return {
    severity: "warning",
    consequence: `Every plan shows a change to ${cluster.label}.`,
    cause: `Its \`${PROFILE}\` has no ranges, no subnet and no VNet integration, which Azure reads back as no block.`,
    help: "Make it a dynamic block that is written only when there are ranges.",
    settings: [profile, ranges],
    fixes: holdsOnlyRanges
      ? [ranges.comesFromVariable ? makeDynamic(profile, term && `try(length(${term}), 0) > 0`) : removeBlock(profile)]
      : [],
  };
}

const keptRanges = (path: string): KeptSetting => ({
  path,
  isKeptWhenEmpty: true,
  removal: (_, after) =>
    rangesOf(after).length === 0 && !isPrivate(after)
      ? {
          severity: "warning",
          stays: "the old ranges stay in force",
          help: 'Clear the ranges outside Terraform, with `az aks update --api-server-authorized-ip-ranges ""`.',
        }
      : undefined,
});

/** AKS links its zone to the network itself, but the zone must be that of its region. */
function naming(cluster: Resource): Naming | undefined {
  const [zone, location] = [cluster.get("private_dns_zone_id"), cluster.get("location")];
  const region = isPrivate(cluster) && zone.isWritten ? regionIn(location) : undefined;
  if (region === undefined || isZoneKeyword(zone)) return undefined;
  const accepts = (name: string): boolean =>
    !name.endsWith(".azmk8s.io") || (name.endsWith(`.${region}.azmk8s.io`) && /^([^.]+\.)?private(link)?\./.test(name));
  return {
    zones: { expected: `\`privatelink.${location.shown ? region : "<region>"}.azmk8s.io\``, accepts },
    registeredIn: [registeringZone(zone)],
  };
}

const common = { noun: "cluster", source: docs("azurerm", "kubernetes_cluster") };

export const aks: ResourceFacts[] = [
  {
    ...common,
    types: [TYPE],
    namedBy: "name",
    isEndpoint: always,
    isPrivate,
    addresses,
    lists: { kube_config: () => "one", kube_admin_config: adminConfig, kubelet_identity: () => "one" },
    exposure,
    openings: openingsBy(...NODE_SWITCHES.map((name) => publicNodesBy(`default_node_pool.${name}`))),
    pitfalls: [{ kind: "idle block", find: idleProfile }],
    conflicts: aksConflicts,
    kept: RANGE_PATHS.map(keptRanges),
    watched: [...RANGE_PATHS, "private_cluster_enabled", "private_cluster_public_fqdn_enabled"],
    naming,
    uses: registriesOf,
    client: (cluster) => clientIn(cluster.get("default_node_pool.vnet_subnet_id")),
    replacement: {
      matters: isPrivate,
      identities: [["name"]],
      arguments: () => [
        ...["name", "resource_group_name", "dns_prefix", "dns_prefix_private_cluster"].map((path) => ({ path })),
        { path: "location", normalise: normalLocation },
        { path: "private_cluster_enabled", fallback: false },
        { path: "private_dns_zone_id", fallback: "System", when: ["added", "changed"] },
        { path: `${PROFILE}.subnet_id`, when: ["removed"] },
      ],
    },
  },
  {
    ...common,
    types: [`data.${TYPE}`],
    finds: (lookup) => lookup.get("name").referent(TYPE),
    addresses: throughLookup(addresses, {}, "unverified"),
    lists: { kube_admin_config: ({ found }) => found && adminConfig(found) },
  },
];
