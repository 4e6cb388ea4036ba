// The private zone that each service's name resolves through: https://learn.microsoft.com/azure/private-link/private-endpoint-dns
import type { Resource } from "../../model/resources/resource.ts";
import type { Naming } from "../../model/schema/facts.ts";
import { cached } from "../../util/cache.ts";
import { normalLocation, regionIn } from "./regions.ts";

/** Without `privatelink.`, for the commercial, US Government and China clouds. Spaces part alternatives; a blank is not known. */
type Suffixes = readonly [string, string?, string?];
type Row = readonly [types: string, subresources: string, ...Suffixes];

const ROWS: readonly Row[] = [
  [
    "storage_account",
    "blob file queue table web dfs",
    "<sub>.core.windows.net",
    "<sub>.core.usgovcloudapi.net",
    "<sub>.core.chinacloudapi.cn",
  ],
  ["key_vault", "vault", "vaultcore.azure.net", "vaultcore.usgovcloudapi.net", "vaultcore.azure.cn"],
  [
    "mssql_server sql_server",
    "sqlserver",
    "database.windows.net",
    "database.usgovcloudapi.net",
    "database.chinacloudapi.cn",
  ],
  [
    "postgresql_server postgresql_flexible_server",
    "postgresqlserver",
    "postgres.database.azure.com",
    "postgres.database.usgovcloudapi.net",
    "postgres.database.chinacloudapi.cn",
  ],
  [
    "mysql_server mysql_flexible_server",
    "mysqlserver",
    "mysql.database.azure.com",
    "mysql.database.usgovcloudapi.net",
    "mysql.database.chinacloudapi.cn",
  ],
  ["cosmosdb_account", "sql", "documents.azure.com", "documents.azure.us", "documents.azure.cn"],
  ["cosmosdb_account", "mongodb", "mongo.cosmos.azure.com", "mongo.cosmos.azure.us", "mongo.cosmos.azure.cn"],
  ["cosmosdb_account", "cassandra gremlin table", "<sub>.cosmos.azure.com", "", "<sub>.cosmos.azure.cn"],
  ["container_registry", "registry", "azurecr.io", "azurecr.us"],
  [
    "linux_web_app windows_web_app linux_function_app windows_function_app function_app_flex_consumption logic_app_standard app_service function_app",
    "sites",
    "azurewebsites.net",
    "azurewebsites.us",
    "chinacloudsites.cn",
  ],
  [
    "servicebus_namespace eventhub_namespace relay_namespace",
    "namespace",
    "servicebus.windows.net",
    "servicebus.usgovcloudapi.net",
    "servicebus.chinacloudapi.cn",
  ],
  [
    "redis_cache",
    "rediscache",
    "redis.cache.windows.net",
    "redis.cache.usgovcloudapi.net",
    "redis.cache.chinacloudapi.cn",
  ],
  ["managed_redis redis_enterprise_cluster", "redisenterprise", "redis.azure.net redisenterprise.cache.azure.net"],
  ["eventgrid_topic", "topic", "eventgrid.azure.net", "eventgrid.azure.us"],
  ["eventgrid_domain", "domain", "eventgrid.azure.net", "eventgrid.azure.us"],
  ["app_configuration", "configurationstores", "azconfig.io", "azconfig.azure.us"],
  ["cognitive_account ai_services", "account", "cognitiveservices.azure.com openai.azure.com services.ai.azure.com"],
  ["search_service", "searchservice", "search.windows.net"],
  ["api_management", "gateway", "azure-api.net"],
  ["data_factory", "datafactory", "datafactory.azure.net", "", "datafactory.azure.cn"],
  ["data_factory", "portal", "adf.azure.com", "", "adf.azure.cn"],
  ["synapse_workspace", "sql sqlondemand", "sql.azuresynapse.net"],
  ["synapse_workspace", "dev", "dev.azuresynapse.net"],
  ["databricks_workspace", "databricks_ui_api browser_authentication", "azuredatabricks.net"],
  ["machine_learning_workspace ai_foundry", "amlworkspace", "api.azureml.ms notebooks.azure.net"],
  ["signalr_service", "signalr", "service.signalr.net"],
  ["web_pubsub", "webpubsub", "webpubsub.azure.com"],
  ["kubernetes_cluster", "management", "<region>.azmk8s.io"],
  ["container_app_environment", "managedenvironments", "<region>.azurecontainerapps.io"],
  ["kusto_cluster", "cluster", "<region>.kusto.windows.net"],
  [
    "automation_account",
    "webhook dscandhybridworker",
    "azure-automation.net",
    "azure-automation.us",
    "azure-automation.cn",
  ],
  ["batch_account", "batchaccount nodemanagement", "batch.azure.com <region>.batch.azure.com"],
  ["bot_service_azure_bot bot_channels_registration", "bot", "directline.botframework.com"],
  ["bot_service_azure_bot bot_channels_registration", "token", "token.botframework.com"],
  ["mariadb_server", "mariadbserver", "mariadb.database.azure.com", "mariadb.database.usgovcloudapi.net"],
  ["recovery_services_vault", "azurebackup", "<code>.backup.windowsazure.com", "<code>.backup.windowsazure.us"],
  ["static_web_app static_site", "staticsites", "azurestaticapps.net <number>.azurestaticapps.net"],
  ["cosmosdb_account", "analytical", "analytics.cosmos.azure.com"],
  ["dashboard_grafana", "grafana", "grafana.azure.com"],
  ["disk_access", "disks", "blob.core.windows.net"],
  ["eventgrid_namespace", "topic", "eventgrid.azure.net"],
  ["eventgrid_namespace", "topicspace", "ts.eventgrid.azure.net"],
  ["healthcare_service", "fhir", "azurehealthcareapis.com fhir.azurehealthcareapis.com"],
  ["iothub", "iothub", "azure-devices.net", "azure-devices.us", "azure-devices.cn"],
  [
    "iothub_dps",
    "iotdps",
    "azure-devices-provisioning.net",
    "azure-devices-provisioning.us",
    "azure-devices-provisioning.cn",
  ],
  ["key_vault_managed_hardware_security_module", "managedhsm", "managedhsm.azure.net"],
  ["mongo_cluster", "mongocluster", "mongocluster.cosmos.azure.com"],
  [
    "monitor_private_link_scope",
    "azuremonitor",
    "monitor.azure.com oms.opinsights.azure.com ods.opinsights.azure.com agentsvc.azure-automation.net",
  ],
  ["purview_account", "account", "purview.azure.com"],
  ["purview_account", "portal", "purviewstudio.azure.com"],
  ["recovery_services_vault", "azuresiterecovery", "siterecovery.windowsazure.com"],
  ["storage_sync", "afs", "afs.azure.net", "afs.azure.us", "afs.azure.cn"],
  ["synapse_private_link_hub", "web", "azuresynapse.net"],
  ["virtual_desktop_host_pool", "connection", "wvd.microsoft.com", "wvd.azure.us", "wvd.azure.cn"],
  ["virtual_desktop_workspace", "feed", "wvd.microsoft.com", "wvd.azure.us", "wvd.azure.cn"],
];

/** Subresources that several services have, and that tell nothing without the target. */
const SHARED = new Set([
  "sql",
  "table",
  "web",
  "account",
  "portal",
  "gateway",
  "topic",
  "cluster",
  "connection",
  "feed",
  "webhook",
  "token",
]);

/** These have no name outside the zone of their row. */
const IN_ONE_ZONE = new Set(["blob", "dfs", "file", "queue", "table", "vault", "sqlserver"]);

/** These need every zone of their row, and not just one. */
const NEED_ALL = new Set(["amlworkspace", "azuremonitor"]);

export const TYPES_WITH_ZONES: readonly string[] = [...new Set(ROWS.flatMap(([types]) => types.split(" ")))].map(
  (type) => `azurerm_${type}`,
);

/** The subresources that the table has for a type. */
export const subresourcesOf = (type: string): string[] =>
  ROWS.filter(([types]) => types.split(" ").includes(type.replace(/^azurerm_/, ""))).flatMap(([, each]) =>
    each.split(" "),
  );

export const baseSubresource = (subresource: string): string =>
  subresource
    .toLowerCase()
    .replace(/_secondary$/, "")
    .replace(/^sites-.*/, "sites");

/** The column of the table; undefined when the cloud is not known. */
function cloudOf(endpoint: Resource, target: Resource | undefined): 0 | 1 | 2 | undefined {
  const environment = endpoint.providerArgument("environment")?.toLowerCase();
  const location = normalLocation(endpoint.get("location").text ?? target?.get("location").text ?? "");
  if (environment === "usgovernment" || /^us(gov|dod)/.test(location)) return 1;
  if (environment === "china" || location.startsWith("china")) return 2;
  return environment === "public" || location !== "" ? 0 : undefined;
}

/** How the names of the other clouds end, which is all that is known of a blank cell. */
const ENDINGS = [undefined, /\.(us|usgovcloudapi\.net)$/, /\.cn$/];

const rowsFor = cached((subresource) =>
  ROWS.filter(([, subresources]) => subresources.split(" ").includes(subresource)),
);

export const isListedSubresource = (written: string): boolean => rowsFor(baseSubresource(written)).length > 0;

/** Only a Cognitive account of the kind `AIServices` has names in all three zones. */
function fitsKind(suffix: string, kind: string | undefined): boolean {
  if (kind === undefined || kind === "AIServices") return true;
  return suffix.startsWith(kind === "OpenAI" ? "openai." : "cognitiveservices.");
}

/** The projects of an account use all three. Without any, a team may well call just one of its names. */
const hasProjects = (account: Resource | undefined): boolean =>
  account?.type === "azurerm_cognitive_account" && account.get("project_management_enabled").isOn();

/** Undefined where the table has nothing to say. */
export function zonesFor(endpoint: Resource, target: Resource | undefined, written: string): Naming["zones"] {
  const subresource = baseSubresource(written);
  const type = target?.type.replace(/^(data\.)?azurerm_/, "");
  const row = rowsFor(subresource).find(([types]) =>
    type ? types.split(" ").includes(type) : !SHARED.has(subresource),
  );
  const [, , ...columns] = row ?? [];
  const cloud = cloudOf(endpoint, target);
  const suffixes = (cloud === undefined ? columns : [columns[cloud]])
    .flatMap((cell) => (cell ? cell.split(" ") : []))
    .filter((suffix) => type !== "cognitive_account" || fitsKind(suffix, target?.get("kind").text));
  const location = target?.get("location");
  const region = regionIn(location);
  const names = suffixes.map((suffix) => `privatelink.${suffix.replace("<sub>", subresource)}`);
  const [first] = names;
  if (!first) return undefined;
  const pattern = (name: string): string =>
    name
      .replaceAll(".", "\\.")
      .replace("<region>", region?.replace(/\W/g, "") ?? "[a-z\\d]+")
      // Backup has a code of up to four characters for each region, such as `we`.
      .replace("<code>", "[a-z\\d]{2,5}")
      .replace("<number>", "\\d+");
  const right = new RegExp(`^${subresource === "management" ? "([^.]+\\.)*" : ""}(${names.map(pattern).join("|")})$`);
  const blanks = cloud === undefined ? ENDINGS.filter((_, column) => !columns[column]) : [];
  const name = location?.shown && region ? first.replace("<region>", region) : first;
  return {
    expected: `\`${name}\``,
    exact: name.includes("<") || cloud === undefined ? undefined : name,
    all: NEED_ALL.has(subresource) || hasProjects(target) ? names : undefined,
    isOnlyOne: IN_ONE_ZONE.has(subresource),
    accepts: (given) => [right, ...blanks].some((each) => each?.test(given)),
    // The events of an IoT hub have a name of their own, in the zone of Event Hubs.
    alsoIn: (given) => subresource === "iothub" && given.startsWith("privatelink.servicebus."),
    // Modules in wide use register their caches so, although Azure's documentation advises against it.
    mayDoWith: (given) => subresource.startsWith("redis") && names.includes(`privatelink.${given}`),
    rulesOut(outline) {
      const parts = outline.toLowerCase().replace(/\.$/, "").split("*");
      const isListedInFull = subresource !== "management" && !names.some((each) => each.includes("<"));
      const mayBeOfOtherCloud =
        blanks.some((ending) => ending?.test(outline) ?? false) || (blanks.length > 0 && outline.endsWith("*"));
      return isListedInFull && !mayBeOfOtherCloud && !names.some((each) => parts.every((part) => each.includes(part)));
    },
  };
}

/** The names that the services answer under in public. Key Vault's differs from that of its private zone. */
const PUBLIC_SUFFIXES = new Map<string, string>([
  ...ROWS.flatMap(([, subresources, ...columns]) =>
    columns
      .flatMap((cell) => (cell && !/<(region|code|number)>/.test(cell) ? cell.split(" ") : []))
      .flatMap((suffix) => subresources.split(" ").map((sub) => suffix.replace("<sub>", sub))),
  ).map((suffix): [string, string] => [suffix, `privatelink.${suffix}`]),
  ...["azure.net", "usgovcloudapi.net", "azure.cn"].map((end): [string, string] => [
    `vault.${end}`,
    `privatelink.vaultcore.${end}`,
  ]),
]);

const ZONES = ROWS.flatMap(([, subresources, cell]) =>
  cell
    .split(" ")
    .flatMap((suffix) => subresources.split(" ").map((sub) => `privatelink.${suffix.replace("<sub>", sub)}`)),
);

/** The zones of the commercial cloud whose names are the same everywhere. */
export const COMMERCIAL_ZONES: readonly string[] = ZONES.filter((name) => !name.includes("<"));

/** Those with `<region>` in their names. */
export const REGIONAL_ZONES: readonly string[] = ZONES.filter((name) => name.includes("<region>"));

/** For a zone that is named as a service's whole public suffix: the zone that it should have been. */
export const properZoneFor = (zone: string): string | undefined => PUBLIC_SUFFIXES.get(zone);

/** The private zones, of any cloud, whose name goes on with this text after `privatelink.`. */
export const zonesStartingWith = (label: string): string[] =>
  [...PUBLIC_SUFFIXES.values()].filter((name) => name.startsWith(`privatelink.${label}`));

/** Whether it is the private zone of one of Azure's own services. */
export const isServiceZone = (name: string): boolean => properZoneFor(name.replace(/^privatelink\./, "")) === name;

/** Whether services of this type answer under this public domain. Those of sites are left out, as lists of origins hold them. */
export function isDomainOf(type: string, domain: string): boolean {
  const suffix = /^(web\.core|azurewebsites)\./.test(domain) ? undefined : properZoneFor(domain);
  const hasSuffix = (cell = ""): boolean =>
    cell.split(" ").some((each) => suffix?.endsWith(`.${each.replace("<sub>.", "")}`));
  return ROWS.some(
    ([types, , ...cells]) => types.split(" ").includes(type.replace(/^azurerm_/, "")) && cells.some(hasSuffix),
  );
}
