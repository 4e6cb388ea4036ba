import { Evaluation, NO_CLOUD } from "../evaluate/instances/evaluation.ts";
import { isSensitive } from "../evaluate/instances/variables.ts";
import { fromJson } from "../evaluate/values/json.ts";
import type { Block } from "../hcl/syntax.ts";
import { Resolver } from "../modules/resolver.ts";
import { backendOf, runsRemotely } from "../terraform/backend.ts";
import { buildCallTree, type CallTree } from "../terraform/call-tree.ts";
import { isProblem } from "../terraform/documents.ts";
import type { Problem } from "../terraform/module.ts";
import { lockFileOf, requirementsOf } from "../terraform/requirements.ts";
import { once } from "../util/cache.ts";
import type { BoltEntry } from "./bolt-inventory.ts";
import { valuesOfAssignments, type Given } from "./inputs.ts";
import { isAmongModules, isExample, isFixture } from "./layout.ts";
import type { OpaqueVarFile } from "./opaque-var-files.ts";
import type { Revision } from "./revision.ts";
import { codeOf, type UnitCode } from "./terragrunt/code/unit-code.ts";
import type { TerragruntUnit } from "./terragrunt/unit/unit.ts";
import { absentVarFiles, BARE, loadAssignments, type Environment } from "./var-files.ts";

/** The code of a folder's units in one revision: its module, and all that it calls. */
export class RootModule {
  readonly tree: CallTree;
  readonly resolver: Resolver;
  /** Set if the folder is a Terragrunt unit. Its module may then lie anywhere. */
  readonly terragrunt: (UnitCode & { readonly unit: TerragruntUnit }) | undefined;
  /** False for a called module, which is opened once more on its own. */
  readonly isRoot: boolean;
  readonly problems: Problem[];
  /** The var files of its units that cannot be read, as far as the units were made. */
  readonly opaqueVarFiles: OpaqueVarFile[] = [];

  /** A base is given its `head`, to see remote modules in the same way. */
  constructor(
    readonly revision: Revision,
    readonly directory: string,
    { head, isForced }: { head?: RootModule; isForced?: boolean } = {},
  ) {
    this.resolver = new Resolver(revision.loader, directory, head?.resolver, revision.library);
    const unit = revision.terragrunt.read(directory);
    this.terragrunt = unit && { unit, ...codeOf(unit, revision.loader, this.resolver) };
    const { module = revision.loader.module(directory), resolver = this.resolver } = this.terragrunt ?? {};
    this.tree = buildCallTree(module, resolver);
    this.isRoot = isForced === true || revision.layout().isRoot(directory);
    const lock = this.isRoot ? lockFileOf(revision.loader, directory) : undefined;
    this.problems = [...this.syntaxErrors, ...this.tree.problems, ...(lock && isProblem(lock) ? [lock] : [])];
  }

  readonly requirements = once(() =>
    requirementsOf(this.revision.loader, this.tree, this.directory, () => this.callingRoots()),
  );

  private callingRoots(): string[] {
    if (this.isRoot) return [];
    const layout = this.revision.layout();
    return [...layout.reaching([this.directory])].filter((folder) => layout.isRoot(folder));
  }

  get isReadable(): boolean {
    return this.tree.root.module.problems.length === 0 && this.syntaxErrors.length === 0;
  }

  /** Whether Terragrunt's `exclude` or `skip` surely keeps it from being applied. */
  get isSwitchedOff(): boolean {
    return this.terragrunt?.unit.isExcluded() === true;
  }

  private get syntaxErrors(): Problem[] {
    return this.terragrunt?.unit.problems().filter(({ kind }) => kind === "syntax") ?? [];
  }

  /** Whether it is an example or a test, which is made anew each time. */
  get isSample(): boolean {
    return (
      isExample(this.directory) || isFixture(this.directory) || this.revision.layout().isTestOfModule(this.directory)
    );
  }

  get isLibrary(): boolean {
    const [layout, { module }] = [this.revision.layout(), this.tree.root];
    if (this.terragrunt || !layout.isLibrary(this.directory)) return false;
    // A block with just an alias stands for a provider that the caller passes in.
    const isProxy = ({ attributes, blocks }: Block): boolean =>
      attributes.size === 1 && attributes.has("alias") && blocks.length === 0;
    // Older modules configure their own providers.
    return module.providers.every(isProxy) || (layout.hasExample(this.directory) && !backendOf(module));
  }

  /** Whether its real inputs are kept where we cannot read them. */
  get hasInputsElsewhere(): boolean {
    const { revision, directory, tree } = this;
    const mayRunInTerragrunt = !this.terragrunt && revision.runsInTerragrunt()(directory);
    // One that configures its own providers is no library, and may still be called from another repository.
    const mayBeCalled = !this.terragrunt && isAmongModules(directory) && !backendOf(tree.root.module);
    return runsRemotely(tree.root.module) || mayRunInTerragrunt || mayBeCalled || this.absentVarFiles.length > 0;
  }

  /** Whether it is deployed or published, and cannot be used without inputs. Secrets do not count, as they are passed one by one. */
  get needsInputs(): boolean {
    if (this.terragrunt) return false;
    const [{ revision, directory }, { module }] = [this, this.tree.root];
    const isRequired = (block: Block): boolean => !block.attributes.has("default") && !isSensitive(block);
    const isPublished = (): boolean =>
      module.providers.length === 0 &&
      (revision.tree.filesIn(directory).some((name) => /^readme\b/i.test(name)) ||
        revision.layout().isInCollection(directory));
    return [...module.variables.values()].some(isRequired) && (backendOf(module) !== undefined || isPublished());
  }

  get absentVarFiles(): string[] {
    return this.isRoot ? absentVarFiles(this.revision.loader, this.directory) : [];
  }

  environments(kept?: readonly string[]): Environment[] {
    return this.isRoot ? this.revision.environments().of(this.directory, kept) : [BARE];
  }

  get boltEntries(): readonly BoltEntry[] {
    return this.revision.inventories().byRoot.get(this.directory) ?? [];
  }

  /** Undefined if a var file does not parse. */
  givenBy(environment: Environment): Given | undefined {
    if (!this.isRoot) return new Map();
    if (this.terragrunt) return this.terragrunt.unit.givenTo(this.tree.root, environment.files);
    const { assignments, problems, opaque } = loadAssignments(this.revision.loader, this.tree.root.module, environment);
    this.opaqueVarFiles.push(...opaque);
    this.problems.push(...problems);
    if (problems.length > 0) return undefined;
    const configured = Object.entries(environment.variables ?? {}).map(
      ([name, json]) => [name, fromJson(json)] as const,
    );
    return new Map([...valuesOfAssignments(this.tree.root, assignments), ...configured]);
  }

  /** Its code with these inputs, and with nothing known of the cloud or of other units. */
  evaluatedAlone(given: Given): Evaluation {
    const { directory, tree, revision } = this;
    const inputs = { given, isOpen: false };
    return new Evaluation(directory, tree, revision.tree, this.requirements().terraform, inputs, NO_CLOUD);
  }
}
