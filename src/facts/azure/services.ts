// The services that a private endpoint can target, and those that one argument makes public.
import type { Resource } from "../../model/resources/resource.ts";
import type { ResourceFacts } from "../../model/schema/facts.ts";
import { openingsBy, publicNodesBy, type FurtherSwitch } from "../public-switch.ts";
import {
  appOfSlot,
  appOutsider,
  hostStorage,
  isOfClosedApp,
  servicesOfApp,
  subnetClaims,
  subnetIdOf,
  swiftConnections,
} from "./apps.ts";
import { withoutPrivateAddress } from "./checks/api-management.ts";
import {
  allowList,
  appFirewall,
  cosmosFirewall,
  databaseFirewall,
  denyByDefault,
  firewallBlock,
  firewallRules,
  mayBeInternal,
  redisFirewall,
  strictest,
} from "./firewalls.ts";
import { flexibleServer } from "./flexible-server.ts";
import { clientIn } from "./network.ts";
import { hasPrivateEndpoint } from "./private-endpoint.ts";
import { serviceFacts, serviceLookup, type Service } from "./service.ts";
import { switchedServices } from "./switches.ts";
import { TYPES_WITH_ZONES } from "./zone-names.ts";
import { ACCESS } from "./public-access.ts";

const block = (path: string, ranges: string, keepsFirewall = false): Service => ({
  firewall: firewallBlock(path, ranges),
  firewallPaths: [path],
  keepsFirewall,
});
const listed = (path: string): Service => ({
  firewall: (service) => allowList(service.all(path), service.get(path)),
  firewallPaths: [path.split(".")[0] ?? path],
});
const database = (...ruleTypes: string[]): Service => ({ noun: "database", firewall: databaseFirewall(ruleTypes) });
const NAMED_SWITCH = { switchName: "public_network_access" };
const busRules = (bus: Resource): Resource[] =>
  ["namespace_id", "namespace_name"].flatMap((path) =>
    bus.referrers("azurerm_servicebus_namespace_network_rule_set", path),
  );
const CALLER: Partial<ResourceFacts> = {
  outsider: appOutsider,
  client: (site) => clientIn(subnetIdOf(site)),
  uses: servicesOfApp,
};
const app: Service = {
  noun: "app",
  firewall: appFirewall,
  firewallPaths: ["site_config.ip_restriction", "site_config.ip_restriction_default_action"],
  isOnByDefault: (site) =>
    !site.isTranslated && site.provider.is(">= 3.64") && !mayBeInternal(site) ? true : undefined,
  more: { ...CALLER, claims: subnetClaims, clashWithOtherInputs: "warning" },
};
const host: Service = { ...app, more: { ...app.more, uses: (site) => [...hostStorage(site), ...servicesOfApp(site)] } };
/** Public unless it is closed. Whether it then answers everyone differs from one to the next. */
const PUBLIC: Service = { isUnverified: true };
const each = (types: string, service: Service): Record<string, Service> =>
  Object.fromEntries(types.split(/\s+/).map((type) => [type, service]));

/** Of the other targets, only a switch that is written is believed. */
const OTHER: Service = { isUnverified: true, isOnByDefault: () => undefined };

/** For a service that is private too while it lives in a subnet. */
const alsoPublic = (path: string, publicIf: FurtherSwitch["publicIf"]): Pick<ResourceFacts, "openings"> => ({
  openings: openingsBy({ path, publicIf, byDefault: true, isOverruled: true }),
});

const SERVICES: Record<string, Service> = {
  key_vault: { ...block("network_acls", "ip_rules", true), noun: "vault" },
  cognitive_account: block("network_acls", "ip_rules"),
  ai_services: { ...block("network_acls", "ip_rules"), ...NAMED_SWITCH },
  container_registry: { ...block("network_rule_set", "ip_rule.ip_range", true), noun: "registry" },
  servicebus_namespace: {
    firewall: (bus) =>
      strictest(denyByDefault(bus.get("network_rule_set"), "ip_rules"), () =>
        busRules(bus).map(({ whole }) => denyByDefault(whole, "ip_rules")),
      ),
    firewallPaths: ["network_rule_set"],
    keepsFirewall: true,
  },
  eventhub_namespace: block("network_rulesets", "ip_rule.ip_mask", true),
  mssql_server: database("mssql", "sql"),
  sql_server: database("mssql", "sql"),
  postgresql_server: database("postgresql"),
  postgresql_flexible_server: { ...database("postgresql_flexible_server"), more: flexibleServer("postgres") },
  mysql_server: database("mysql"),
  mysql_flexible_server: { ...database("mysql_flexible_server"), ...NAMED_SWITCH, more: flexibleServer("mysql") },
  // Its documentation says that an endpoint closes an account with no firewall.
  cosmosdb_account: {
    noun: "database",
    firewall: cosmosFirewall,
    firewallPaths: ["ip_range_filter", "is_virtual_network_filter_enabled"],
    isUnverified: true,
  },
  linux_web_app: app,
  windows_web_app: app,
  ...each("linux_function_app windows_function_app", host),
  function_app_flex_consumption: { ...app, isOnByDefault: undefined },
  logic_app_standard: { ...host, ...NAMED_SWITCH, isUnverified: true },
  ...each("linux_web_app_slot windows_web_app_slot linux_function_app_slot windows_function_app_slot", {
    ...app,
    noun: "slot",
    isOnByDefault: (slot) => {
      const parent = appOfSlot(slot);
      if (parent) return app.isOnByDefault?.(parent);
      // Its app may be in an internal environment, but then nobody would have turned the switch off.
      return slot.previous?.get(ACCESS).isFalse ? true : undefined;
    },
    more: { ...CALLER, isPrivate: isOfClosedApp },
  }),
  ...each(
    `automation_account batch_account bot_channels_registration bot_service_azure_bot dashboard_grafana
    healthcare_dicom_service healthcare_service iotcentral_application iothub
    iothub_device_update_account iothub_dps key_vault_managed_hardware_security_module kusto_cluster
    monitor_data_collection_endpoint monitor_workspace recovery_services_vault signalr_service static_web_app
    synapse_workspace virtual_desktop_workspace web_pubsub`,
    PUBLIC,
  ),
  ...each(
    "ai_foundry eventgrid_namespace eventgrid_partner_namespace mongo_cluster video_indexer_account virtual_desktop_host_pool web_pubsub_socketio",
    { ...PUBLIC, ...NAMED_SWITCH },
  ),
  api_management: {
    ...PUBLIC,
    more: {
      lists: { private_ip_addresses: withoutPrivateAddress },
      ...alsoPublic("virtual_network_type", { not: ["Internal"] }),
    },
  },
  container_app_environment: { ...OTHER, more: alsoPublic("internal_load_balancer_enabled", false) },
  databricks_workspace: {
    ...PUBLIC,
    // Its default changed with azurerm 4.
    more: {
      openings: openingsBy({
        ...publicNodesBy("custom_parameters.no_public_ip"),
        publicIf: false,
        byDefault: undefined,
      }),
    },
  },
  purview_account: { ...PUBLIC, switchName: "public_network_enabled" },
  // With no switch, it closes by itself once it has an endpoint.
  app_configuration: { ...NAMED_SWITCH, isOnByDefault: (store) => !hasPrivateEndpoint(store) },
  redis_cache: {
    noun: "cache",
    firewall: redisFirewall,
    isClosedByName: true,
    more: alsoPublic("subnet_id", "no block"),
  },
  managed_redis: { ...NAMED_SWITCH, noun: "cache" },
  search_service: listed("allowed_ips"),
  eventgrid_topic: listed("inbound_ip_rule.ip_mask"),
  eventgrid_domain: listed("inbound_ip_rule.ip_mask"),
  data_factory: { switchName: "public_network_enabled", isUnverified: true },
  machine_learning_workspace: {
    isUnverified: true,
    isOnByDefault: (workspace) => (workspace.isTranslated ? undefined : workspace.provider.is(">= 4")),
  },
};

const HAVE_OWN_FILES = ["azurerm_storage_account", "azurerm_kubernetes_cluster"];

const targets = [...new Set([...TYPES_WITH_ZONES, ...Object.keys(SERVICES).map((type) => `azurerm_${type}`)])].filter(
  (type) => !HAVE_OWN_FILES.includes(type),
);

/** Their names are unique in all of Azure. */
const LOOKED_UP = `app_configuration container_registry cosmosdb_account data_factory eventhub_namespace key_vault
  linux_function_app linux_web_app mssql_server mysql_flexible_server postgresql_flexible_server redis_cache
  search_service servicebus_namespace storage_account windows_function_app windows_web_app`;

export const services: ResourceFacts[] = [
  ...targets.map((type) => serviceFacts(type, SERVICES[type.slice("azurerm_".length)] ?? OTHER)),
  ...switchedServices,
  ...LOOKED_UP.split(/\s+/).map(serviceLookup),
  firewallRules,
  ...swiftConnections,
];
