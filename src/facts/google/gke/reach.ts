// Whether those who call a cluster's control plane are let in, and whether its pods get to the services behind a peering.
import { kindOfRange, overlaps } from "../../../model/paths/ranges.ts";
import type { Deployment } from "../../../model/deployment.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Flaw, Hop, HopFinder, Reason } from "../../../model/schema/facts.ts";
import { allOf } from "../../shared.ts";
import { switchedHop } from "../../switched-hop.ts";
import { callsIn, isPeeredAddress } from "../calls.ts";
import { mayHaveUnseen } from "../elsewhere.ts";
import { differ, identityOf } from "../identity.ts";
import { named } from "../../../model/resources/labels.ts";
import { isNamedBastion } from "../network/logins.ts";
import { mayBeIn, placeOf, regionIn } from "../network/places.ts";
import { REGIONAL_PROXY_PURPOSES } from "../network/subnets.ts";
import { outsideRunnerHop, providerDialling } from "../providers.ts";
import { hasPublicAddress, privateNetwork, SQL_INSTANCE } from "../sql/settings.ts";
import { hasAny, INSTANCE, isLeftToCallers, ROUTE_EXCHANGE, SCRIPTS, SUBNET } from "../types.ts";
import { onlyCluster } from "./firewall.ts";
import {
  ALLOW_LIST,
  allowedRanges,
  dnsSwitch,
  GLOBAL_ACCESS,
  hasIpEndpoints,
  privateEndpoint,
  privateNodes,
  usesRoutes,
} from "./settings.ts";
import { workloadSettingsOf } from "./workloads.ts";

function publicEndpointHop(cluster: Resource, deployment: Deployment): Hop | undefined {
  const [list, ranges] = [cluster.get(ALLOW_LIST), allowedRanges(cluster)];
  const isInternal = ranges.every(
    (range) => kindOfRange(range) === "private" || range.reads[0]?.attribute === "ip_cidr_range",
  );
  if (ranges.length === 0 || !isInternal || list.isIgnored) return undefined;
  // Terraform may run at one of Google's public addresses, which a cluster with public nodes admits by default.
  if (list.get("gcp_public_cidrs_access_enabled").isOn(!privateNodes(cluster).isOn())) return undefined;
  if ([list, list.get("cidr_blocks"), ...ranges].some(isLeftToCallers)) return undefined;
  const provider = providerDialling(cluster, "public", deployment);
  if (!provider) return undefined;
  return {
    state: "blocked",
    part: "allow-list",
    flaw: {
      // Pipelines often add their own address to the list for the length of a run.
      severity: "notice",
      consequence: `Terraform cannot reach ${cluster.label} through ${provider.label}.`,
      cause: "That gets the public endpoint, and the authorized networks are all private ranges.",
      help: "Add the public range that Terraform runs from, or give the provider the private endpoint.",
      settings: ranges,
      notes: [{ span: provider.span, message: `${provider.label} gets the public endpoint` }],
    },
  };
}

/** The DNS endpoint and a fleet's gateway do not go by the authorized networks. */
const callsCluster = (instance: Resource): boolean =>
  SCRIPTS.map((path) => instance.get(path).decodedOutline).some(
    (script) => /kubectl|get-credentials/.test(script) && !/dns-endpoint|memberships/.test(script),
  );

/** What keeps a machine from the private endpoint. The subnet of the cluster itself is always let in. */
function obstacleOf(machine: Resource, cluster: Resource): Reason | undefined {
  const home = placeOf(cluster.whole, cluster.get("location"));
  const { network, subnet } = placeOf(machine.get("network_interface"), machine.get("zone"));
  if (!subnet || !home.subnet || subnet.is(home.subnet) || !network?.is(home.network)) return undefined;
  const global = cluster.get(GLOBAL_ACCESS);
  const isAway = differ(regionIn(machine.get("zone")), regionIn(cluster.get("location")));
  if (isAway && !cluster.isStandIn && !global.isIgnored && !global.isOn())
    return {
      cause: "It is in another region, and global access is off.",
      help: "Turn `master_global_access_config` on.",
      settings: [global],
    };
  const [list, own] = [cluster.get(ALLOW_LIST), subnet.get("ip_cidr_range")];
  if (list.isEmpty || list.isIgnored || list.get("private_endpoint_enforcement_enabled").isFalse) return undefined;
  if (allowedRanges(cluster).some((range) => overlaps(range, own) ?? true)) return undefined;
  return {
    cause: `It is in ${named(subnet)}, which no authorized network covers.`,
    help: "Add the range of that subnet.",
    settings: [list, own],
  };
}

function bastionHop(cluster: Resource): Hop | undefined {
  const bastions = allOf(cluster, INSTANCE).filter((each) => isNamedBastion(each) || callsCluster(each));
  const bastion = bastions.find(callsCluster) ?? bastions[0];
  if (!bastion || !privateEndpoint(cluster).isOn() || !hasIpEndpoints(cluster) || dnsSwitch(cluster).isOn())
    return undefined;
  const obstacle = obstacleOf(bastion, cluster);
  if (!obstacle || !bastions.every((each) => obstacleOf(each, cluster))) return undefined;
  // By its name alone, it may as well be there for a database or for another cluster.
  const severity = callsCluster(bastion) && onlyCluster(cluster) ? "warning" : "notice";
  const consequence = `${bastion.label} cannot reach the private endpoint of ${cluster.label}.`;
  return { state: "blocked", part: "bastion", flaw: { ...obstacle, severity, consequence } };
}

const beyondPeering = (cluster: Resource, service: Resource, noun: string): Omit<Flaw, "severity" | "settings"> => ({
  consequence: `The pods of ${cluster.label} cannot reach the ${noun} ${service.label}.`,
  cause: `The cluster uses routes, and the ${noun}'s peering does not carry those back to the pods.`,
  help: "Make the cluster VPC-native, with an `ip_allocation_policy` block.",
});

/** https://cloud.google.com/sql/docs/postgres/connect-kubernetes-engine */
function peeredDatabaseHop(cluster: Resource): Hop | undefined {
  const databases = allOf(cluster, SQL_INSTANCE);
  const mode = databases.length > 0 ? usesRoutes(cluster) : undefined;
  const network = mode && identityOf(cluster.get("network"));
  const database = databases.find(
    (each) => network && identityOf(privateNetwork(each)) === network && !hasPublicAddress(each),
  );
  if (!mode || !database || hasAny(cluster, [ROUTE_EXCHANGE])) return undefined;
  const isCalled = callsIn(workloadSettingsOf(cluster)).some(({ source }) => source.is(database));
  return {
    state: "blocked",
    part: "routes",
    flaw: {
      severity: isCalled ? "warning" : "notice",
      ...beyondPeering(cluster, database, "database"),
      settings: [mode, privateNetwork(database)],
    },
  };
}

/** https://github.com/travis-ci/terraform-config/pull/670 */
function peeredCacheHop(cluster: Resource): Hop | undefined {
  const mode = hasAny(cluster, ["google_redis_instance"]) ? usesRoutes(cluster) : undefined;
  const call = callsIn(mode ? workloadSettingsOf(cluster) : []).find(
    (each) => each.source.type === "google_redis_instance" && isPeeredAddress(each),
  );
  if (!mode || !call || hasAny(cluster, [ROUTE_EXCHANGE])) return undefined;
  const flaw = {
    severity: "warning",
    ...beyondPeering(cluster, call.source, "cache"),
    settings: [mode, call.setting],
  } as const;
  return { state: "blocked", part: "routes to cache", flaw };
}

const INTERNAL_CLASSES = [
  ["kubernetes_ingress_v1", (each: Resource) => each.get("metadata.annotations").child("kubernetes.io/ingress.class")],
  ["kubernetes_ingress", (each: Resource) => each.get("metadata.annotations").child("kubernetes.io/ingress.class")],
  ["kubernetes_manifest", (each: Resource) => each.get("manifest.spec.gatewayClassName")],
] as const;

function internalIngressHop(cluster: Resource): Hop | undefined {
  const setting = INTERNAL_CLASSES.flatMap(([type, classOf]) => allOf(cluster, type).map(classOf)).find(
    ({ text }) => text === "gce-internal" || text === "gke-l7-rilb",
  );
  const network = setting && placeOf(cluster.whole, cluster.get("location")).network;
  if (!setting || !network || !onlyCluster(cluster) || mayHaveUnseen(network, SUBNET)) return undefined;
  const subnet = mayBeIn(network, SUBNET).find((each) => each.get("purpose").is(...REGIONAL_PROXY_PURPOSES));
  const part = "proxy-only subnet";
  if (subnet) return { state: "open", part, by: [subnet] };
  return {
    state: "blocked",
    part,
    flaw: {
      severity: "warning",
      consequence: `${setting.resource.label} never gets an address.`,
      cause: `Its load balancer runs in a proxy-only subnet, and ${network.label} has none.`,
      help: 'Add a subnet with `purpose = "REGIONAL_MANAGED_PROXY"` and `role = "ACTIVE"`.',
      settings: [setting],
    },
  };
}

const globalAccessHop = switchedHop({
  kind: "route",
  part: "global access",
  path: GLOBAL_ACCESS,
  byDefault: undefined,
  consequence: (cluster) =>
    hasIpEndpoints(cluster) && privateEndpoint(cluster).isOn() && !dnsSwitch(cluster).isOn()
      ? `Clients in other regions cannot reach ${cluster.label}.`
      : undefined,
});

export const gkeReachHops: readonly HopFinder[] = [
  globalAccessHop,
  { kind: "filter", find: publicEndpointHop },
  { kind: "filter", find: bastionHop },
  { kind: "endpoint", find: internalIngressHop },
  { kind: "route", find: peeredDatabaseHop },
  { kind: "route", find: peeredCacheHop },
  { kind: "route", find: (cluster, deployment) => outsideRunnerHop(cluster, cluster.get("network"), deployment) },
];
