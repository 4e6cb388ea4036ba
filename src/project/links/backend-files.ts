// The files that `terraform init -backend-config=FILE` takes, as far as their names give them away.
import { posix } from "node:path";
import { settingsIn, stateSettingsOf, suggestsBackend, type Backend } from "../../terraform/backend.ts";
import { isProblem } from "../../terraform/documents.ts";
import { groupBy } from "../../util/collections.ts";
import type { Revision } from "../revision.ts";
import { labelOf } from "../environments/stages.ts";

const SETTINGS_FILE = /\.(tfbackend|backend|hcl|conf|config|cfg|tfvars)$/;

/** The folder that takes this file, if it looks like a backend's settings. */
function ownerOfBackendFile(revision: Revision, file: string): string | undefined {
  if (!SETTINGS_FILE.test(file) || !suggestsBackend(file)) return undefined;
  const owner = revision.layout().ownerOf(file);
  return owner !== undefined && suggestsBackend(posix.relative(owner, file)) ? owner : undefined;
}

export const backendFilesByFolder = (revision: Revision): ReadonlyMap<string | undefined, string[]> =>
  groupBy(revision.tree.files(), (file) => ownerOfBackendFile(revision, file));

/** One way to initialise a root. `label` is the environment that its file is named for, if any. */
export interface Initialisation extends Backend {
  readonly label: string;
}

/** The backend with each of these files. One that is named for no environment is common to all the others. */
export function initialisationsOf(
  { loader }: Revision,
  folder: string,
  backend: Backend,
  files: readonly string[],
): Initialisation[] {
  const keys = stateSettingsOf(backend.type).flat();
  const read = files.flatMap((file) => {
    const document = loader.documents.read(loader.tree, file);
    const settings = isProblem(document) ? {} : settingsIn(document.body);
    return keys.some((key) => key in settings) ? [{ label: labelOf(posix.relative(folder, file)), settings }] : [];
  });
  const [common, named] = [read.filter(({ label }) => !label), read.filter(({ label }) => label)];
  const bases = common.length > 0 ? common : [{ settings: {} }];
  return bases.flatMap((base) =>
    (named.length > 0 ? named : [{ label: "", settings: {} }]).map(({ label, settings }) => ({
      type: backend.type,
      label,
      settings: { ...backend.settings, ...base.settings, ...settings },
    })),
  );
}
