// What closes a service to the internet besides its switch. An allow-list closes it, unless it admits everyone.
import type { Resource } from "../../model/resources/resource.ts";
import type { Setting } from "../../model/resources/setting.ts";
import type { ResourceFacts } from "../../model/schema/facts.ts";
import { docs, halvesAmong } from "../shared.ts";
import { ACCESS } from "./public-access.ts";

interface FirewallState {
  /** The settings that were looked at. */
  readonly settings: readonly Setting[];
  readonly isClosed: boolean;
  /** The rule that admits every address. */
  readonly everyone?: Setting;
  /** Why it is open, where "it has no firewall" would mislead. */
  readonly remark?: string;
}

/** An entry that is not known, such as the runner's own address, is taken for an ordinary one. */
export const openRangeAmong = (ranges: readonly Setting[]): Setting | undefined =>
  ranges.find(({ text }) => text === "0.0.0.0/0") ?? halvesAmong(ranges);

export type Firewall = (service: Resource) => FirewallState;

/** A block, or a resource, with a `default_action` and ranges. */
export function denyByDefault(block: Setting, ...rangePaths: string[]): FirewallState {
  const action = block.get("default_action");
  const ownSwitch = block.get(ACCESS);
  if (ownSwitch.isFalse) return { settings: [ownSwitch], isClosed: true };
  if (!action.is("Deny")) return { settings: [action], isClosed: false };
  const everyone = openRangeAmong(rangePaths.flatMap((path) => block.all(path)));
  return { settings: [action], isClosed: !everyone, everyone };
}

export const firewallBlock =
  (path: string, ...rangePaths: string[]): Firewall =>
  (service) =>
    denyByDefault(service.get(path), ...rangePaths);

/** The same firewall may be a block of the service, or a resource of its own. */
export function strictest(inline: FirewallState, separate: () => FirewallState[]): FirewallState {
  const states = inline.isClosed ? [inline] : [...separate(), inline];
  return states.find(({ isClosed }) => isClosed) ?? states.find(({ everyone }) => everyone) ?? states[0] ?? inline;
}

export function allowList(ranges: readonly Setting[], at: Setting): FirewallState {
  const everyone = openRangeAmong(ranges);
  return { settings: [at], isClosed: ranges.length > 0 && !everyone, everyone };
}

function ruleForEveryone(rules: readonly Resource[], start: string, end: string): Setting | undefined {
  // No client has an address below 1.0.0.0 or from 224.0.0.0 up. 0.0.0.0 to 0.0.0.0 means Azure's own services.
  const spansAll = (rule: Resource): boolean =>
    /^(0\.[\d.]+|1\.0\.0\.[01])$/.test(rule.get(start).text ?? "") && Number(rule.get(end).text?.split(".")[0]) >= 224;
  return rules.find(spansAll)?.get(end);
}

/** Database servers admit nobody until a rule does. */
export function databaseFirewall(ruleTypes: readonly string[]): Firewall {
  return (server) => {
    const rules = ["server_id", "server_name"].flatMap((path) =>
      ruleTypes.flatMap((type) => server.referrers(`azurerm_${type}_firewall_rule`, path)),
    );
    const everyone = ruleForEveryone(rules, "start_ip_address", "end_ip_address");
    return { settings: [], isClosed: !everyone, everyone };
  };
}

export const redisFirewall: Firewall = (cache) => {
  const rules = cache.referrers("azurerm_redis_firewall_rule", "redis_cache_name");
  const everyone = ruleForEveryone(rules, "start_ip", "end_ip");
  return { settings: [], isClosed: rules.length > 0 && !everyone, everyone };
};

export const firewallRules: ResourceFacts = {
  types: ["mssql", "sql", "postgresql", "postgresql_flexible_server", "mysql", "mysql_flexible_server", "redis"].map(
    (service) => `azurerm_${service}_firewall_rule`,
  ),
  noun: "firewall rule",
  source: docs("azurerm", "mssql_firewall_rule"),
  watched: ["start_ip_address", "end_ip_address", "start_ip", "end_ip"],
};

export const cosmosFirewall: Firewall = (account) => {
  const filter = account.get("ip_range_filter");
  // Before azurerm 4 it is one string, with commas.
  const everyone = filter.outline.split(/, */).includes("0.0.0.0/0") ? filter : openRangeAmong(filter.each);
  const hasRanges = filter.isWritten && !filter.isEmpty;
  return {
    settings: [filter],
    isClosed: !everyone && (hasRanges || account.get("is_virtual_network_filter_enabled").isOn()),
    everyone,
  };
};

/** An App Service Environment with an internal load balancer gives its apps no public address. */
export function mayBeInternal(app: Resource): boolean {
  const id = app.get("service_plan_id").referent("azurerm_service_plan")?.get("app_service_environment_id");
  if (!id?.isWritten) return false;
  const mode = id.referent("azurerm_app_service_environment_v3")?.get("internal_load_balancing_mode");
  return !mode || (mode.isWritten && !mode.is("None"));
}

export const appFirewall: Firewall = (app) => {
  const action = app.get("site_config.ip_restriction_default_action");
  const rules = app.all("site_config.ip_restriction");
  const forEveryone = (isDenial: boolean): Setting | undefined =>
    rules
      .filter((rule) => rule.get("action").is("Deny") === isDenial)
      .map((rule) => rule.get("ip_address"))
      .find(({ text }) => text === "0.0.0.0/0" || text === "Any");
  const settings = [action, app.get("site_config.ip_restriction")];
  if (forEveryone(true)) return { settings, isClosed: true };
  const everyone = forEveryone(false);
  // Azure denies the rest unless it is told otherwise, which azurerm does from 3.95.
  const hasNoDefault = action.resource.isTranslated ? !action.isWritten : app.provider.is("< 3.95");
  const deniesRest = action.is("Deny") || (hasNoDefault && rules.length > 0);
  const remark =
    rules.length > 0
      ? "its `ip_restriction` rules keep nobody out while `ip_restriction_default_action` is `Allow`"
      : undefined;
  return { settings, isClosed: deniesRest && !everyone, everyone, remark };
};
