// What a web or function app calls. It does so from Azure's shared addresses, until it is integrated with a network.
import { ignoreChanges } from "../../model/remedies/remedies.ts";
import { readsWithin } from "../../model/resources/origins.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type { Setting } from "../../model/resources/setting.ts";
import type { Claim, DataUse, Hold, Outsider, ResourceFacts } from "../../model/schema/facts.ts";
import { docs } from "../shared.ts";
import { useThrough } from "./data-plane.ts";
import { mayBeInternal } from "./firewalls.ts";
import { servicesGivenIn } from "./given-addresses.ts";
import { ACCESS } from "./public-access.ts";

const SITES = ["linux_web_app", "windows_web_app", "linux_function_app", "windows_function_app"];
/** The types that run on an App Service plan and take a subnet, without `azurerm_`. */
export const APPS = [...SITES, ...SITES.map((type) => `${type}_slot`), "logic_app_standard"].join(" ");
export const FLEX_APP = "function_app_flex_consumption";
const [SWIFT, SLOT_SWIFT] = ["app_service", "app_service_slot"].map((of) => `${of}_virtual_network_swift_connection`);
export const SWIFT_CONNECTIONS = `${SWIFT} ${SLOT_SWIFT}`;

const SUBNET = "virtual_network_subnet_id";
export const IMAGE_PATHS = [
  ...["docker_registry_url", "docker_image", "docker_image_name", "docker.registry_url"].map(
    (name) => `site_config.application_stack.${name}`,
  ),
  "site_config.linux_fx_version",
];
const TARGETS = ["app_settings", "storage_account_access_key", "storage_container_endpoint", ...IMAGE_PATHS];

export function planOf(app: Resource): Resource | undefined {
  const isOlder = /^azurerm_(logic_app_standard|function_app|app_service)$/.test(app.type);
  const id = app.get(isOlder ? "app_service_plan_id" : "service_plan_id");
  // A slot runs on the plan of its app, unless it is given another.
  const parent = id.isWritten ? undefined : appOfSlot(app);
  return parent ? planOf(parent) : id.referent("azurerm_service_plan", "azurerm_app_service_plan");
}

/** The size of its plan, such as `EP1`. */
export function tierOf(app: Resource): Setting | undefined {
  const plan = planOf(app);
  return plan?.get(plan.type === "azurerm_service_plan" ? "sku_name" : "sku.size");
}

/** Where this code gives the app a subnet, in either of the two ways. */
export function subnetIdOf(app: Resource): Setting | undefined {
  const own = app.get(SUBNET);
  return own.isWritten ? own : app.referrers(`azurerm_${SWIFT}`, "app_service_id")[0]?.get("subnet_id");
}

export function appOutsider(app: Resource): Outsider | undefined {
  const subnet = app.get(SUBNET);
  if (app.isTranslated || subnet.isWritten || subnet.isIgnored) return undefined;
  const mayBeIntegrated =
    app.isReferredTo(/swift_connection$|hybrid_connection$|^azapi_/) ||
    app.goesToUnreadModule ||
    // A plan that is made elsewhere may be in an App Service Environment.
    planOf(app)?.get("app_service_environment_id").isWritten !== false ||
    mayBeInternal(app);
  // The connection of a slot names its app.
  if (mayBeIntegrated || appOfSlot(app)?.isReferredTo(/slot_virtual_network_swift_connection$/)) return undefined;
  return {
    cause: `the ${app.noun} is integrated with no network.`,
    help: "Set `virtual_network_subnet_id`, to a subnet that can reach the private endpoint.",
    settings: [subnet],
    targets: [...TARGETS.map((path) => app.get(path)), ...app.all("connection_string.value")],
  };
}

export const appSetting = (app: Resource, name: string): Setting => app.get("app_settings").child(name);
export const accountOf = (app: Resource): Resource | undefined =>
  app.get("storage_account_name").referent("azurerm_storage_account");

/** On an elastic plan, the provider puts its code on a file share, which takes the account's key. */
export const getsContentShare = (app: Resource): boolean =>
  /^(EP|WS)\d/i.test(tierOf(app)?.text ?? "") &&
  !app.get("content_share_force_disabled").isOn() &&
  !app.get("storage_uses_managed_identity").isOn();

/** Whether that share is in the app's own account. A setting can name another. */
export function hasContentShare(app: Resource): boolean {
  if (!getsContentShare(app)) return false;
  const named = readsWithin(appSetting(app, "WEBSITE_CONTENTAZUREFILECONNECTIONSTRING"))
    .map(({ source }) => source)
    .filter(({ type }) => type.endsWith("azurerm_storage_account"));
  return named.every((account) => account.is(accountOf(app)));
}

const keepsRunsInStorage = (app: Resource): boolean =>
  app.type === "azurerm_logic_app_standard" && !appSetting(app, "Workflows.Sql.ConnectionString").isWritten;

/** One that is in no network is an outsider, whatever endpoints they have. */
export const servicesOfApp = (app: Resource): DataUse[] =>
  subnetIdOf(app) ? servicesGivenIn([app.get("app_settings"), ...app.all("connection_string.value")]) : [];

/** The host keeps its keys and locks in blobs. A workflow also keeps its runs in queues and tables. */
export function hostStorage(app: Resource): DataUse[] {
  // One that is in no network is an outsider, whatever endpoints the account has.
  if (appOutsider(app)) return [];
  const parts = [
    "blob",
    ...(hasContentShare(app) ? ["file"] : []),
    ...(keepsRunsInStorage(app) ? ["queue", "table"] : []),
  ];
  return parts.flatMap((part) => useThrough(app, "storage_account_name", "storage_account", part));
}

export const appOfSlot = (slot: Resource): Resource | undefined =>
  !slot.type.endsWith("_slot")
    ? undefined
    : slot
        .get(slot.type.includes("_function_") ? "function_app_id" : "app_service_id")
        .referent(slot.type.replace(/_slot$/, ""));

/** A slot has a name and a switch of its own, and runs the same code as its app. */
export function isOfClosedApp(slot: Resource): boolean {
  const app = appOfSlot(slot);
  return app !== undefined && app.get(ACCESS).isFalse && app.isPrivate;
}

const subnetKey = (app: Resource): string => `subnet of ${app.id}`;

/** The argument is not computed, so leaving it out asks for no subnet. */
export function subnetClaims(app: Resource): Claim[] {
  const clash: Claim["clash"] = () => {
    const setting = app.get(SUBNET);
    const since = app.type.endsWith("logic_app_standard") ? "3.25" : "3.16";
    if (app.isTranslated || setting.isIgnored || app.provider.is(`< ${since}`)) return undefined;
    return {
      severity: "warning",
      ifSame: "off",
      consequence: `${app.label} loses its subnet, and with it its private services, with every other apply.`,
      what: "its network integration",
      help: `Set \`${SUBNET}\` and remove the connection, or add that argument to \`ignore_changes\`.`,
      setting,
      value: setting.isWritten ? setting : undefined,
      fixes: [setting.isWritten ? undefined : ignoreChanges(setting)],
    };
  };
  return [{ key: subnetKey(app), scope: "inline", clash }];
}

function connectedApp(connection: Resource): Hold[] {
  const [app, setting] = [connection.get("app_service_id").referent(), connection.get("subnet_id")];
  return app && !connection.get("slot_name").isWritten ? [{ key: subnetKey(app), setting, value: setting }] : [];
}

export const swiftConnections: ResourceFacts[] = SWIFT_CONNECTIONS.split(" ").map((type) => ({
  types: [`azurerm_${type}`],
  noun: "network integration",
  source: docs("azurerm", type),
  manages: connectedApp,
}));
