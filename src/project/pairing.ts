// What the head's folders and units were at the base. Git pairs look-alike files at random, so its renames are not used.
import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Value } from "../evaluate/values/value.ts";
import type { FileChange } from "../source/tree.ts";
import { isAutoVarFile, isWithin, joinPath } from "../terraform/file-names.ts";
import { once } from "../util/cache.ts";
import { atHand, overridesForBase } from "./inputs.ts";
import { featuresOfFolder, featuresOfVarFiles, renamesAmong, type Features } from "./likeness.ts";
import type { Project } from "./project.ts";
import type { Revision } from "./revision.ts";
import type { RootModule } from "./root-module.ts";
import type { Unit } from "./units.ts";
import { BARE, type Environment } from "./var-files.ts";

export function basePathOf(file: string, changes: readonly FileChange[]): string {
  return changes.find(({ path }) => path === file)?.basePath ?? file;
}

/** Gives a folder's path at the base; undefined for one that is new. */
export function folderOrigins(head: Revision, base: Revision | undefined): Project["originOf"] {
  const renames = once(() => {
    const onlyIn = (one: Revision, other: Revision): string[] =>
      [...one.layout().directories].filter((each) => !other.layout().directories.has(each));
    const departures = base ? onlyIn(base, head).map((each) => featuresOfFolder(base, each)) : [];
    const arrivals =
      base && departures.length > 0 ? onlyIn(head, base).map((each) => featuresOfFolder(head, each)) : [];
    return renamesAmong(arrivals, departures);
  });
  return (directory) => (base?.layout().directories.has(directory) ? { path: directory } : renames().get(directory));
}

/** What a unit is compared with. Each takes the id of its head, so that the resources of both are the same resources. */
export interface Counterpart {
  /** Tells which findings are old. */
  readonly base?: Unit;
  /** Tells what the change opens, removes or replaces. */
  readonly deployed?: Unit;
  /** Why there is neither, although the unit is not known to be new. */
  readonly whyNot?: string;
}

/** `dropped` are the environments of the base that no unit carries on. */
export function counterpartsOf(
  units: readonly Unit[],
  base: RootModule,
  changes: readonly FileChange[],
): { counterparts: Counterpart[]; dropped: Environment[] } {
  const earlier = base.environments();
  const origins = environmentOrigins(units, base, changes);
  const counterparts = units.map((unit): Counterpart => {
    const origin = origins.get(unit.environment);
    const atBase = (files: readonly string[], given = base.givenBy({ ...unit.environment, files })): Unit | undefined =>
      given && {
        ...unit,
        code: base,
        environment: { ...unit.environment, files },
        given,
        plan: undefined,
        overrides: overridesForBase(unit, base.tree.root, given),
      };
    // Examples are much alike, and one that takes another's place carries on no deployment.
    const isOtherSample = unit.code.isSample && unit.code.directory !== base.directory;
    const areRoots = unit.code.isRoot && base.isRoot && !isOtherSample;
    if (origin === "unclear") return { whyNot: "it is not clear which environment of the base it carries on" };
    if (origin) {
      const same = atBase(origin.files);
      // What a unit had while it was switched off was never reported.
      return same
        ? { base: base.isSwitchedOff ? undefined : same, deployed: areRoots ? same : undefined }
        : { whyNot: "a var file of the base does not parse" };
    }
    const isFirst = earlier[0] === BARE;
    // The root was deployed with inputs that we never saw. With these, the base shows what the code alone changes.
    const deployed = isFirst && areRoots ? atBase([], unit.given) : undefined;
    const setsNothing = featuresOf(unit.code, unit.environment).assignments.length === 0;
    return { base: isFirst || setsNothing ? atBase([]) : undefined, deployed };
  });
  const carriedOn = new Set([...origins.values()].flatMap((origin) => (origin === "unclear" ? [] : origin.files)));
  return { counterparts, dropped: earlier.filter((each) => !isAmong(each, carriedOn)) };
}

/** Its last file is its own, and the others may be common to several. */
const isAmong = ({ files }: Environment, known: ReadonlySet<string>): boolean =>
  files.slice(-1).every((file) => known.has(file));

const featuresOf = ({ revision }: RootModule, { name = "", files }: Environment): Features =>
  featuresOfVarFiles(revision.loader, name, files);

function environmentOrigins(
  units: readonly Unit[],
  base: RootModule,
  changes: readonly FileChange[],
): Map<Environment, Environment | "unclear"> {
  const earlier = base.environments();
  const origins = new Map<Environment, Environment | "unclear">();
  for (const { code, environment, hasNamedInputs } of units) {
    const atBase = (file: string): string | undefined => {
      const sibling = isWithin(file, code.directory)
        ? joinPath(base.directory, posix.relative(code.directory, file))
        : file;
      const change = changes.find(({ path }) => path === file);
      if (!change || base.revision.tree.files().includes(sibling)) return sibling;
      // A file that the user names may be none of the root's own, and then only git knows where it was.
      return hasNamedInputs ? change.basePath : undefined;
    };
    const files = environment.files.flatMap((file) => atBase(file) ?? []);
    const hasLostEnvironments = environment === BARE && code.revision.environments().of(code.directory)[0] === BARE;
    const namesake = hasNamedInputs ? undefined : earlier.find(({ name }) => name && name === environment.name);
    if (namesake) origins.set(environment, namesake);
    else if (hasLostEnvironments) origins.set(environment, survivorAmong(base, code));
    else if (files.length === environment.files.length) origins.set(environment, { ...environment, files });
  }
  const kept = new Set([...origins.values()].flatMap((origin) => (origin === "unclear" ? [] : origin.files)));
  const arrivals = units.filter(({ environment }) => !origins.has(environment));
  if (earlier[0] === BARE) {
    for (const { environment } of heirsAmong(arrivals, base)) origins.set(environment, BARE);
    return origins;
  }
  const departures = new Map(
    earlier.filter((each) => !isAmong(each, kept)).map((each) => [featuresOf(base, each), each]),
  );
  const renames = renamesAmong(
    arrivals.map(({ code, environment }) => featuresOf(code, environment)),
    [...departures.keys()],
  );
  for (const { environment } of arrivals) {
    const found = renames.get(environment.name ?? "");
    const origin = found === "unclear" ? found : found && departures.get(found);
    if (origin) origins.set(environment, origin);
  }
  return origins;
}

/** Which of the base's environments a root carries on once it has none: the only one, or the one that now loads by itself. */
function survivorAmong(base: RootModule, { revision, directory }: RootModule): Environment | "unclear" {
  const [only = BARE, ...others] = base.environments();
  if (others.length === 0) return only;
  const features = new Map([only, ...others].map((each) => [featuresOf(base, each), each]));
  const automatic = featuresOfVarFiles(revision.loader, "", revision.ownFiles(directory).filter(isAutoVarFile));
  const found = automatic.assignments.length > 0 ? renamesAmong([automatic], [...features.keys()]).get("") : undefined;
  return (typeof found === "object" && features.get(found)) || "unclear";
}

/** Of a root's first environments, those that carry on what it deployed with none. One that renames things is another deployment. */
function heirsAmong(units: readonly Unit[], base: RootModule): Unit[] {
  const before = base.givenBy(BARE) ?? new Map<string, Value>();
  return units.filter(({ given }) => {
    const replaced = [...given].flatMap(([name, value]) => {
      const [was, is] = [before.get(name), value].map((each) => atHand(base.tree.root, name, each));
      return was === undefined || isDeepStrictEqual(was, is) ? [] : [is];
    });
    return replaced.length === 0 || (units.length === 1 && replaced.every((json) => typeof json !== "string"));
  });
}
