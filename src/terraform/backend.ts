import type { Block, Body } from "../hcl/syntax.ts";
import { stringOf } from "../hcl/walk.ts";
import type { Module } from "./module.ts";

/** Where a root keeps its state: the type of its backend, and the settings of that which are plain strings. */
export interface Backend {
  readonly type: string;
  readonly settings: Readonly<Record<string, string | undefined>>;
}

/** `workspaces` is the one nested block that tells states apart. */
export function settingsIn(body: Body): Backend["settings"] {
  const attributes = [body, ...body.blocks].flatMap((each) => [...each.attributes.values()]);
  return Object.fromEntries(attributes.map(({ name, value }) => [name, stringOf(value)]));
}

export const isBackend = ({ type }: Block): boolean => type === "backend" || type === "cloud";

export function backendOf({ settings }: Module): Backend | undefined {
  const block = settings.flatMap(({ blocks }) => blocks).find(isBackend);
  return block && { type: block.labels[0] ?? "cloud", settings: settingsIn(block) };
}

/** Whether a path is named as that of a file with a backend's settings. */
export const suggestsBackend = (path: string): boolean => /backend|state/i.test(path);

/** Whether the root runs in a service that keeps its variables. */
export const runsRemotely = (module: Module): boolean => ["cloud", "remote"].includes(backendOf(module)?.type ?? "");

/** By backend: the settings of the place that holds many states, and those that name one state in it. */
const STATE_SETTINGS: Record<string, readonly [places: string[], names: string[]]> = {
  s3: [["bucket"], ["key"]],
  gcs: [["bucket"], ["prefix"]],
  azurerm: [["storage_account_name", "container_name"], ["key"]],
  remote: [["organization"], ["name", "prefix"]],
  consul: [[], ["path"]],
  http: [[], ["address"]],
  kubernetes: [["namespace"], ["secret_suffix"]],
  pg: [[], ["schema_name"]],
  oss: [["bucket", "prefix"], ["key"]],
  cos: [["bucket", "prefix"], ["key"]],
};

export const stateSettingsOf = (type: string): readonly [places: string[], names: string[]] =>
  (Object.hasOwn(STATE_SETTINGS, type) && STATE_SETTINGS[type]) || [[], []];

/** Equal for one state. Undefined where the code leaves its name to `terraform init`. */
export function stateKeyOf(backend: Backend | undefined): string | undefined {
  const type = backend?.type === "cloud" ? "remote" : (backend?.type ?? "");
  const [places, names] = stateSettingsOf(type).map((keys) => keys.map((key) => backend?.settings[key] ?? ""));
  return names?.some(Boolean) ? JSON.stringify([type, places, names]) : undefined;
}
