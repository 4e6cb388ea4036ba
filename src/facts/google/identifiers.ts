// A network, a subnet and a connector each have a name, a path and a URL. All are strings, and most arguments take only some.
import { ImpossibleWorld } from "../../evaluate/worlds/world.ts";
import { directReadOf } from "../../model/resources/origins.ts";
import { providerConfigurationOf } from "../../model/resources/provider-configuration.ts";
import { rewrite } from "../../model/remedies/remedies.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type { Setting } from "../../model/resources/setting.ts";
import { QUOTED_REFERENCE } from "../../model/schema/conflict.ts";
import type { Conflict, Reason, ResourceFacts } from "../../model/schema/facts.ts";
import type { Form as ArgumentForm } from "../../model/schema/knowledge.ts";
import { docs, withConflicts } from "../shared.ts";
import { areApart } from "./identity.ts";
import { doubtingDefaults } from "./placeholders.ts";
import { isLeftToCallers, NETWORK, SUBNET } from "./types.ts";

type Form = "name" | "path" | "URL";

interface Demand {
  readonly refuses: readonly Form[];
  /** The attribute that fits. */
  readonly attribute: "name" | "id" | "self_link";
  /** Set where only the documentation gives the form, and the provider passes the value on as it is. */
  readonly isUncertain?: boolean;
  /** The arguments for which `terraform validate` reports a constant. */
  readonly validated?: readonly string[];
}

const PATH: Demand = { refuses: ["name"], attribute: "id" };
const VALIDATED_PATH: Demand = { ...PATH, validated: ["network", "peer_network", "private_network"] };
const DOCUMENTED_PATH: Demand = { ...PATH, isUncertain: true };
const NO_URL: Demand = { refuses: ["URL"], attribute: "id" };
const NAME: Demand = { refuses: ["path", "URL"], attribute: "name", isUncertain: true };
const ANY: Demand = { refuses: [], attribute: "id" };

const direct = (template: string): string[] =>
  ["network", "subnetwork"].map((name) => `${template}.vpc_access.network_interfaces.${name}`);

const DEMANDS: Readonly<Record<string, readonly [Demand, ...paths: string[]]>> = {
  alloydb_cluster: [PATH, "network_config.network"],
  cloud_run_v2_job: [NO_URL, ...direct("template.template")],
  cloud_run_v2_service: [NO_URL, ...direct("template")],
  cloud_run_v2_worker_pool: [NO_URL, ...direct("template")],
  cloudbuild_worker_pool: [DOCUMENTED_PATH, "network_config.peered_network"],
  compute_address: [ANY, "subnetwork"],
  compute_forwarding_rule: [ANY, "network", "subnetwork", "ip_address", "target"],
  compute_global_address: [ANY, "network"],
  compute_network_peering: [VALIDATED_PATH, "network", "peer_network"],
  compute_network_peering_routes_config: [NAME, "network"],
  container_cluster: [ANY, "network", "subnetwork"],
  dataflow_flex_template_job: [{ ...DOCUMENTED_PATH, attribute: "self_link" }, "subnetwork"],
  dataflow_job: [{ ...DOCUMENTED_PATH, attribute: "self_link" }, "subnetwork"],
  datastream_private_connection: [ANY, "vpc_peering_config.vpc"],
  dns_managed_zone: [
    PATH,
    "private_visibility_config.networks.network_url",
    "peering_config.target_network.network_url",
  ],
  filestore_instance: [{ refuses: ["URL"], attribute: "name", isUncertain: true }, "networks.network"],
  looker_instance: [ANY, "consumer_network"],
  netapp_storage_pool: [ANY, "network"],
  redis_cluster: [DOCUMENTED_PATH, "psc_configs.network"],
  redis_instance: [ANY, "authorized_network"],
  service_networking_connection: [ANY, "network", "reserved_peering_ranges[*]"],
  service_networking_peered_dns_domain: [NAME, "network"],
  sql_database_instance: [
    VALIDATED_PATH,
    "settings.ip_configuration.private_network",
    "settings.ip_configuration.psc_config.psc_auto_connections.consumer_network",
  ],
  vpc_access_connector: [ANY, "network", "subnet.name"],
  workstations_workstation_cluster: [ANY, "network", "subnetwork"],
};

const FORMS: Readonly<Record<string, Form>> = { name: "name", id: "path", self_link: "URL" };

/** A reference in quotes is only text. The only name with a dot is that of a project in a domain, which has a colon. */
const UNEVALUATED = /(^|\/)(var|local|module|data|google_\w+)\.\w[^/:]*(\/|$)/;

function formOf(setting: Setting, { validated = [] }: Demand): Form | undefined {
  const read = directReadOf(setting);
  if (read)
    return [NETWORK, SUBNET].includes(read.source.type.replace(/^data\./, "")) ? FORMS[read.attribute] : undefined;
  const { outline, text, comesFromVariable } = setting;
  if (outline.startsWith("https://")) return "URL";
  if (outline.startsWith("projects/")) return "path";
  // The default of a module with no provider only stands in for what its callers give.
  if (isLeftToCallers(setting) && !providerConfigurationOf(setting.resource)) return undefined;
  const isValidated = validated.includes(String(setting.path.at(-1)));
  return /^[a-z][-a-z\d]*$/.test(text ?? "") && (comesFromVariable || !isValidated) ? "name" : undefined;
}

function inWrongForm(setting: Setting, demand: Demand): Reason | undefined {
  const form = demand.refuses.length > 0 ? formOf(setting, demand) : undefined;
  if (!form || !demand.refuses.includes(form)) return undefined;
  const { attribute } = demand;
  const what = String(setting.path.at(-1)).includes("subnet") ? "subnet" : "network";
  const wanted = attribute === "name" ? "the name" : "the whole path";
  const swap = (current: string): string | undefined =>
    /^(data\.)?google_[\w.[\]]+\.(name|id|self_link)$/.test(current) ? current.replace(/\w+$/, attribute) : undefined;
  return {
    cause: `${setting.name} takes ${wanted} of a ${what}, and gets ${form === "name" ? "only its name" : `its ${form}`}.`,
    help: `Read the ${what}'s \`${attribute}\`.`,
    settings: [setting],
    fixes: [rewrite(setting, `Read \`${attribute}\`.`, swap)],
  };
}

/** A path is often built from an input that is null until a caller sets it, which must not stop the other checks. */
function computableAt(resource: Resource, path: string): Setting[] {
  try {
    return resource.valuesAt(path);
  } catch (error) {
    if (error instanceof ImpossibleWorld) return [];
    throw error;
  }
}

function unevaluated(setting: Setting): Reason | undefined {
  if (!UNEVALUATED.test(setting.outline)) return undefined;
  return {
    cause: `${setting.name} has a reference in quotes, which Terraform passes on as text.`,
    help: "Take the quotes away, or put `${}` around the reference.",
    settings: [setting],
  };
}

/** A region, or nothing, stands where `global` or `regions` belongs. */
const MISSHAPEN =
  /^projects\/[^/*]+\/((?!global\/)[^/*]+\/networks|(?!regions\/)[^/*]+\/subnetworks|(sub)?networks)\/[^/]+$/;

function misshapen(setting: Setting): Reason | undefined {
  if (!MISSHAPEN.test(setting.outline)) return undefined;
  const right = setting.outline.includes("/subnetworks/") ? "regions/REGION/subnetworks" : "global/networks";
  return {
    cause: `The path in ${setting.name} has no form that Google knows.`,
    help: `Write \`projects/PROJECT/${right}/NAME\`.`,
    settings: [setting],
  };
}

/** As with a Shared VPC, whose network and subnets are in the host project. */
function nameOfOtherProject(setting: Setting, takesOnlyName: boolean): Reason | undefined {
  const read = /(^|_)(sub)?network$/.test(String(setting.path.at(-1))) ? directReadOf(setting) : undefined;
  if (read?.attribute !== "name" || formOf(setting, ANY) !== "name") return undefined;
  const [own, theirs] = [setting.resource.get("project"), read.source.get("project")];
  if (!areApart(own, theirs)) return undefined;
  return {
    cause: `A bare name in ${setting.name} is looked up in its own project, and ${read.source.label} has another \`project\`.`,
    help: takesOnlyName ? "Give it the network's `project`." : "Read the `id` instead of the `name`.",
    settings: [setting, own, theirs],
  };
}

function conflictsOf(page: string, [demand, ...paths]: readonly [Demand, ...string[]]): Conflict[] {
  const source = docs("google", page);
  const anywhere =
    (find: (setting: Setting) => Reason | undefined) =>
    (resource: Resource): Reason | undefined =>
      (resource.isPlanView ? [] : paths.flatMap((path) => computableAt(resource, path))).map(find).find(Boolean);
  const form: Conflict = {
    id: "network by name",
    source,
    isUncertain: demand.isUncertain,
    find: anywhere((setting) => inWrongForm(setting, demand)),
  };
  const otherProject: Conflict = {
    id: "name of another project",
    source,
    isUncertain: true,
    find: anywhere((setting) => nameOfOtherProject(setting, demand === NAME)),
  };
  return [
    { id: QUOTED_REFERENCE, source, find: anywhere(unevaluated) },
    { id: "shape of path", source, isUncertain: true, find: anywhere(misshapen) },
    ...(demand === ANY || demand === NAME ? [otherProject] : []),
    ...(demand === ANY ? [] : doubtingDefaults(form)),
  ];
}

/** Values are judged by the conflicts, so this only says which attributes never fit. */
export function networkFormOf(type: string, path: readonly string[]): ArgumentForm | undefined {
  const row: (typeof DEMANDS)[string] = DEMANDS[type.replace(/^google_/, "")] ?? [ANY];
  const [demand, ...paths] = row;
  if (demand === ANY || !paths.includes(path.join("."))) return undefined;
  const isRefused = (attribute: string): boolean => demand.refuses.some((form) => form === FORMS[attribute]);
  return {
    isList: false,
    misfit: () => undefined,
    insteadOf: (given, attribute) =>
      [NETWORK, SUBNET].includes(given) && isRefused(attribute) ? demand.attribute : undefined,
  };
}

/** Adds these conflicts to the entries that have such arguments. */
export const withIdentifiers = (all: readonly ResourceFacts[]): ResourceFacts[] =>
  all.map((facts) => {
    const page = facts.types.map((type) => type.replace(/^google_/, "")).find((each) => each in DEMANDS);
    const row = DEMANDS[page ?? ""];
    return page && row ? withConflicts(facts, ...conflictsOf(page, row)) : facts;
  });
