import type { Attribute } from "../hcl/syntax.ts";
import { unlessUnreadable } from "../source/store-tree.ts";
import { backendOf, stateSettingsOf, suggestsBackend } from "../terraform/backend.ts";
import { isProblem } from "../terraform/documents.ts";
import { inLoadOrder, isAutoVarFile, isVarFile, joinPath } from "../terraform/file-names.ts";
import type { Loader } from "../terraform/loader.ts";
import type { Module, Problem } from "../terraform/module.ts";
import { isSampleName, opaqueVarFile, type OpaqueVarFile } from "./opaque-var-files.ts";

/** One set of var files that a root is run with, on top of those that Terraform loads by itself. */
export interface Environment {
  readonly name: string | undefined;
  readonly files: readonly string[];
  /** As `-var` would give them. */
  readonly variables?: Readonly<Record<string, unknown>>;
  /** Undefined leaves `terraform.workspace` unknown. */
  readonly workspace?: string | undefined;
}

export const BARE: Environment = { name: undefined, files: [] };

export const isSampleEnvironment = ({ name = "" }: Environment): boolean => isSampleName(name) && isVarFile(name);

/** Teams commit a link to a var file that git ignores, and that each of them fills in. */
export const isAbsent = ({ tree }: Loader, file: string): boolean =>
  unlessUnreadable(() => tree.realPath(file) === undefined) ?? false;

/** The var files of a root that are links to nothing. */
export function absentVarFiles(loader: Loader, root: string): string[] {
  const files = loader.tree
    .filesIn(root)
    .filter(isVarFile)
    .map((name) => joinPath(root, name));
  return files.filter((file) => isAbsent(loader, file));
}

/** A backend's settings may share a name with a variable, such as `region`. */
function namesState(file: string, names: readonly string[], root: Module): boolean {
  const settings = stateSettingsOf(backendOf(root)?.type ?? "").flat();
  return suggestsBackend(file) && names.some((name) => settings.includes(name) && !root.variables.has(name));
}

/** A file that sets none of a root's variables, or that has its backend's settings, is no environment of it. */
export function setsVariablesOf(loader: Loader, file: string, root: Module): boolean {
  const document = loader.documents.read(loader.tree, file);
  if (isProblem(document)) return true;
  const names = [...document.body.attributes.keys()];
  return names.length === 0 || (names.some((name) => root.variables.has(name)) && !namesState(file, names, root));
}

/** The last assignment to each variable, in Terraform's order of loading, and what could not be read. */
export function loadAssignments(
  loader: Loader,
  root: Module,
  environment: Environment,
): { assignments: ReadonlyMap<string, Attribute | "unreadable">; problems: Problem[]; opaque: OpaqueVarFile[] } {
  const ordered = inLoadOrder(loader.tree.filesIn(root.directory).filter(isAutoVarFile));
  const files = [
    ...ordered.map((name) => joinPath(root.directory, name)).filter((file) => !isAbsent(loader, file)),
    ...environment.files,
  ];
  const assignments = new Map<string, Attribute | "unreadable">();
  const [problems, opaque]: [Problem[], OpaqueVarFile[]] = [[], []];
  for (const document of files.map((file) => loader.documents.read(loader.tree, file))) {
    const unread = isProblem(document) ? opaqueVarFile(document) : undefined;
    if (unread) {
      opaque.push(unread);
      for (const name of root.variables.keys()) if (unread.maySet(name)) assignments.set(name, "unreadable");
    } else if (isProblem(document)) problems.push(document);
    else for (const [name, attribute] of document.body.attributes) assignments.set(name, attribute);
  }
  return { assignments, problems, opaque };
}

export function isTemplate({ documents, tree }: Loader, file: string): boolean {
  const document = documents.read(tree, file);
  return isProblem(document) && opaqueVarFile(document)?.kind === "a template";
}
