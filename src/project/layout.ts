import { posix } from "node:path";
import { stringOf } from "../hcl/walk.ts";
import { isLocalSource } from "../modules/source-address.ts";
import { backendOf } from "../terraform/backend.ts";
import { isProblem, readText } from "../terraform/documents.ts";
import { ancestorsOf, isConfigFile, isVarFile, isWithin, joinPath } from "../terraform/file-names.ts";
import type { Loader } from "../terraform/loader.ts";
import { addTo } from "../util/collections.ts";
import type { Terragrunt } from "./terragrunt/terragrunt.ts";

export const isAmongModules = (directory: string): boolean => /(^|[/_-])modules\//.test(directory);

const MIN_COLLECTION = 5;
const TRIAL_FOLDER = /(^|\/)[._]?(examples?|tests?|testing|fixtures|testdata)(\/|$)/i;

export const isInTrialFolder = (path: string): boolean => TRIAL_FOLDER.test(path);

/** Whether nobody deploys it for good. A folder named `test` may well be an environment. */
export const isFixture = (root: string): boolean => /(^|\/)(tests|fixtures|testdata)(\/|$)/.test(root);

/** Whether it is a test that hands a module bad inputs on purpose. */
export const isMeantToFail = (root: string): boolean =>
  /(^|\/)(tests?|fixtures|testdata)\/(.*[/_-])?(negative|invalid|failing|broken)([/_-]|$)/i.test(root);

export const isExample = (root: string): boolean => /(^|\/)[._]?examples?(\/|$)/i.test(root);

/** Which folders of a repository hold Terraform or a Terragrunt unit, and which call which. */
export class Layout {
  readonly directories: ReadonlySet<string>;
  private readonly withCode: ReadonlySet<string>;
  private readonly callers = new Map<string, Set<string>>();
  /** By each folder on the way to a module, where that way leads through a link or to nothing. */
  private readonly indirectCallers = new Map<string, Set<string>>();

  constructor(
    private readonly loader: Loader,
    private readonly terragrunt: Terragrunt,
    private readonly matchesExclusion: (path: string) => boolean,
  ) {
    this.withCode = new Set(
      loader.tree
        .files()
        .filter(isConfigFile)
        .map((file) => posix.dirname(file)),
    );
    this.directories = new Set([...this.withCode, ...terragrunt.units().map(({ folder }) => folder)]);
    for (const directory of this.withCode)
      for (const source of loader.configFiles(directory).flatMap((file) => this.localSourcesIn(file)))
        this.addCall(directory, source);
  }

  /** A folder is also excluded when all of its Terraform files are. */
  isExcluded(path: string): boolean {
    if (this.matchesExclusion(path)) return true;
    const unit = this.terragrunt.fileOf(path);
    if (unit !== undefined) return posix.dirname(unit) === path && this.matchesExclusion(unit);
    return this.directories.has(path) && this.loader.configFiles(path).every((file) => this.matchesExclusion(file));
  }

  /**
   * A module that only its examples and tests call is a root: its real callers are in other repositories. So is one with a
   * backend, which somebody applies by itself whoever else calls it.
   */
  isRoot(directory: string): boolean {
    if (this.terragrunt.has(directory)) return true;
    // Seen from the module, so that a whole stack can lie in `examples/`.
    const isTrial = (caller: string): boolean => TRIAL_FOLDER.test(posix.relative(`/${directory}`, `/${caller}`));
    const counts = (caller: string): boolean => !this.isExcluded(caller) && !isTrial(caller);
    // A module that Terragrunt runs has an empty backend for Terragrunt to fill in.
    const runsAllOfIt = (runner: string): boolean => counts(runner) && !this.terragrunt.read(runner)?.hidesResources();
    if (this.terragrunt.runnersOf(directory).some(runsAllOfIt)) return false;
    const isCalled = [...(this.callers.get(directory) ?? [])].some(counts);
    return !isCalled || (this.directories.has(directory) && backendOf(this.loader.module(directory)) !== undefined);
  }

  /** Whether a root is a module for others to call, whose defaults are nobody's real inputs. */
  isLibrary(directory: string): boolean {
    return this.callers.has(directory) || isAmongModules(directory) || this.isSpareModule(directory);
  }

  /** Whether it lies beside the modules of the folder above, as one does whose call was removed. */
  private isSpareModule(directory: string): boolean {
    const parent = posix.dirname(directory);
    if (directory === parent || !this.withCode.has(parent) || !this.withCode.has(directory)) return false;
    const { loader } = this;
    // Every root is asked, so the question that takes parsing comes last.
    return (
      [...this.callers].some(([called, callers]) => posix.dirname(called) === parent && callers.has(parent)) &&
      !loader.tree.filesIn(directory).some(isVarFile) &&
      !backendOf(loader.module(directory))
    );
  }

  /** Whether it is one of many folders side by side, as in a repository of modules. */
  isInCollection(directory: string): boolean {
    const parent = posix.dirname(directory);
    return [...this.withCode].filter((each) => posix.dirname(each) === parent).length >= MIN_COLLECTION;
  }

  /** As `test/complete`, which calls the module above it. An environment named `test` has other callers beside it. */
  isTestOfModule(directory: string): boolean {
    const match = /^(?:(.*)\/)?test\/./.exec(directory);
    const module = match?.[1] ?? ".";
    return match !== null && this.callers.get(module)?.has(directory) === true && this.isRoot(module);
  }

  hasExample(directory: string): boolean {
    return [...(this.callers.get(directory) ?? [])].some(isExample);
  }

  /** These folders, and every folder that calls one of them through any number of modules. */
  reaching(directories: Iterable<string>): Set<string> {
    const found = new Set(directories);
    const lacksUnits = this.terragrunt.units().some(({ folder }) => !found.has(folder));
    for (const directory of found) {
      for (const caller of this.callers.get(directory) ?? []) found.add(caller);
      if (lacksUnits) for (const runner of this.terragrunt.runnersOf(directory)) found.add(runner);
    }
    return found;
  }

  /** The folders that would get another module if a link at this path changed. */
  callersThrough(path: string): string[] {
    return [...(this.indirectCallers.get(path) ?? [])];
  }

  /** Whether some call leads to this folder or below it, be anything there or not. */
  hasCallInto(folder: string): boolean {
    return [...this.callers.keys()].some((called) => isWithin(called, folder));
  }

  /** The closest folder with Terraform that holds this file. */
  ownerOf(file: string): string | undefined {
    return [...ancestorsOf(posix.dirname(file)), "."].find((directory) => this.directories.has(directory));
  }

  private addCall(caller: string, source: string): void {
    const [written, found] = [joinPath(caller, source.replaceAll("\\", "/")), this.loader.locate(caller, source)];
    // A call to a folder that is gone still counts, so that deleting a module re-checks its callers.
    addTo(this.callers, typeof found === "string" ? found : written, caller);
    if (found !== written) for (const path of ancestorsOf(written)) addTo(this.indirectCallers, path, caller);
  }

  private localSourcesIn(file: string): string[] {
    const text = readText(this.loader.tree, file);
    // Most files call no local module, and a change to one root should not pay for parsing them all.
    if (typeof text !== "string" || !text.includes("module") || !text.includes('".')) return [];
    const document = this.loader.documents.parse(file, text);
    return (isProblem(document) ? [] : document.body.blocks)
      .filter(({ type }) => type === "module")
      .flatMap(({ attributes }) => stringOf(attributes.get("source")?.value) ?? [])
      .filter(isLocalSource);
  }
}
