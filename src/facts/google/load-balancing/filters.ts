// The firewall rules that the machines in a group need, for their health checks and an internal load balancer.
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Hop, HopFinder, ResourceFacts } from "../../../model/schema/facts.ts";
import { named } from "../../../model/resources/labels.ts";
import { ingressHop } from "../network/firewall.ts";
import { placeOf } from "../network/places.ts";
import { tagsOf, type Tags } from "../network/tags.ts";
import { ATTACHMENT } from "../psc/service-attachment.ts";
import { INSTANCE, plain, SUBNET, TEMPLATES } from "../types.ts";
import { backendServiceOf } from "./backends.ts";
import { isInternalBalancer, networkOfBalancer, proxySubnetsOf, schemeOf } from "./conflicts.ts";

/** Where Google's health checks come from. */
const PROBES = ["35.191.0.0/16", "130.211.0.0/22"];
const GROUPS = /^google_compute_(region_)?instance_group(_manager)?$/;
const GROUP_TYPES = ["instance_group", "instance_group_manager", "region_instance_group_manager"].map(
  (name) => `google_compute_${name}`,
);
const HEALTH_CHECKS = ["google_compute_health_check", "google_compute_region_health_check"];
const PROBE_PORTS = { http: 80, tcp: 80, https: 443, http2: 443, ssl: 443 };

/** Serverless backends need no rule, and GKE makes those for its own. The ranges for IPv6 are not compared. */
function serviceOfMachines(rule: Resource): Resource | undefined {
  const service = isInternalBalancer(rule) && !rule.get("ip_version").is("IPV6") ? backendServiceOf(rule) : undefined;
  const groups = service ? service.valuesAt("backend.group") : [];
  return groups.some(({ reads }) => reads.some(({ type }) => GROUPS.test(type))) ? service : undefined;
}

function machinesOf(group: Resource | undefined): (Resource | undefined)[] {
  if (!group) return [undefined];
  const templates = group.valuesAt("version.instance_template").map((each) => each.referent(...TEMPLATES));
  const machines = [...templates, ...group.all("instances").map((each) => each.referent(INSTANCE))];
  return machines.length > 0 ? machines : [undefined];
}

const tagsBehind =
  (service: Resource): Tags =>
  () => {
    const machines = service.valuesAt("backend.group").flatMap((each) => machinesOf(each.referent(...GROUP_TYPES)));
    const tags = machines.map((each) => each && tagsOf(each)());
    return tags.every((each) => each !== undefined) ? tags.flat() : undefined;
  };

const numberIn = (setting: Setting | undefined): number | undefined => Number(setting?.text) || undefined;

function probePortOf(id: Setting | undefined): number | undefined {
  const check = id?.referent(...HEALTH_CHECKS);
  for (const [kind, fallback] of Object.entries(PROBE_PORTS)) {
    const block = check?.get(`${kind}_health_check`);
    if (!block || block.isEmpty) continue;
    if (block.get("port").isWritten) return numberIn(block.get("port"));
    return ["port_name", "port_specification"].some((name) => block.get(name).isWritten) ? undefined : fallback;
  }
  return undefined;
}

const FOR_PROBES = {
  part: "health checks",
  who: "Google's health checks",
  help: `Allow ${PROBES.map((range) => `\`${range}\``).join(" and ")} on the port of the health check.`,
};

function probeHop(rule: Resource, service: Resource): Hop {
  const traffic = { from: PROBES, port: probePortOf(service.all("health_checks")[0]), to: tagsBehind(service) };
  return ingressHop(rule, networkOfBalancer(rule), traffic, {
    ...FOR_PROBES,
    consequence: `The machines behind ${rule.label} never count as healthy.`,
    settings: [rule.whole],
  });
}

function proxyHop(rule: Resource, service: Resource): Hop | undefined {
  const network = schemeOf(rule) === "INTERNAL_MANAGED" ? networkOfBalancer(rule) : undefined;
  const [subnet, other] = network ? proxySubnetsOf(rule, network) : [];
  const range = subnet?.get("ip_cidr_range");
  if (!subnet || other || !range) return undefined;
  const traffic = { from: range.text ? [range.text] : ("inside" as const), to: tagsBehind(service) };
  return ingressHop(rule, network, traffic, {
    part: "proxies",
    who: `the proxies in ${named(subnet, "proxy-only subnet")}`,
    consequence: `Requests to ${rule.label} never reach its machines.`,
    help: "Allow the range of the proxy-only subnet on the port of the backends.",
    settings: [rule.whole, range],
  });
}

/** A passthrough load balancer keeps the client's address. The consumers of a published one come from its NAT subnet. */
function clientHop(rule: Resource, service: Resource): Hop | undefined {
  if (schemeOf(rule) !== "INTERNAL" || rule.get("ip_protocol").is("UDP", "L3_DEFAULT")) return undefined;
  const [attachment] = rule.referrers(ATTACHMENT, "target_service");
  const [only, other] = rule.all("ports");
  const target = { port: other ? undefined : numberIn(only), to: tagsBehind(service) };
  const ranges = attachment?.all("nat_subnets").map((each) => each.referent(SUBNET)?.get("ip_cidr_range").text);
  const from = ranges?.length && ranges.every((text) => text !== undefined) ? ranges : "inside";
  const traffic = { ...target, from, sender: attachment ? undefined : () => undefined } as const;
  return ingressHop(rule, networkOfBalancer(rule), traffic, {
    part: "clients",
    who: attachment ? `the NAT subnet of ${attachment.label}` : "its clients",
    consequence: `Connections to ${attachment?.label ?? rule.label} never reach its machines.`,
    help: `Allow ${attachment ? "the range of that subnet" : "the ranges of its clients"} on the ports of the load balancer.`,
    settings: [attachment?.get("nat_subnets") ?? rule.whole],
  });
}

/** For a group that replaces those of its private machines that fail a health check. */
function healingHop(group: Resource): Hop | undefined {
  const check = group.get("auto_healing_policies.health_check");
  const [template, other] = check.isWritten ? machinesOf(group) : [];
  const holder = template?.get("network_interface");
  if (!template || other || !holder?.get("access_config").isEmpty) return undefined;
  const { network } = placeOf(holder, template.get("region"));
  return ingressHop(
    group,
    network,
    { from: PROBES, port: probePortOf(check), to: tagsOf(template) },
    {
      ...FOR_PROBES,
      consequence: `${group.label} replaces its machines for ever, as they never count as healthy.`,
      settings: [check],
    },
  );
}

export const managedGroups = GROUP_TYPES.slice(1).map((type): ResourceFacts => ({
  ...plain(type.slice("google_".length), "instance group"),
  onlyWith: "auto_healing_policies",
  hops: [{ kind: "filter", find: healingHop }],
}));

export const balancerHops: readonly HopFinder[] = [probeHop, proxyHop, clientHop].map((find) => ({
  kind: "filter",
  find(rule) {
    const service = serviceOfMachines(rule);
    return service && find(rule, service);
  },
}));
