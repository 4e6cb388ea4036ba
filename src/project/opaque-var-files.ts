// Var files that a pipeline decrypts or fills in before Terraform sees them.
import { posix } from "node:path";
import { firstLine } from "../hcl/text-file.ts";
import type { Problem } from "../terraform/module.ts";

export interface OpaqueVarFile {
  readonly file: string;
  readonly kind: "encrypted" | "a template";
  /** Whether it may set this variable. */
  maySet(name: string): boolean;
}

/** git-crypt, transcrypt, Ansible Vault, age, OpenPGP, Strongbox and SOPS. */
const ENCRYPTED =
  /^(.?GITCRYPT|U2FsdGVk|\$ANSIBLE_VAULT|age-encryption\.org|-----BEGIN (PGP|AGE) |# STRONGBOX)|ENC\[AES256_GCM,/s;
/** Jinja, Go and Mustache; ERB; the shell and `envsubst`; token replacement in Azure Pipelines and Octopus; autoconf. */
const PLACEHOLDER = /\{%|\{\{|<%|\$\{\w|[=:]\s*\$[\w(]|#\{\w|@\w+@|__\w+__|[=:]\s*(<[\w -]+>|%\w+%)/;

/** Whether a var file is only there to be copied, as `prod.example.tfvars` or one in `tfvars_examples/` is. */
export const isSampleName = (path: string): boolean => /(^|[/._-])((example|sample)s?[/._-]|template[._-])/i.test(path);

/** For a file that does not parse. Undefined where it looks merely broken. */
export function opaqueVarFile({ file, at }: Problem): OpaqueVarFile | undefined {
  const text = at?.file.text ?? "";
  if (ENCRYPTED.test(text)) return { file, kind: "encrypted", maySet: () => true };
  // A typo stays an error in a file that has braces in some string elsewhere.
  if (!at || !(isSampleName(posix.basename(file)) || PLACEHOLDER.test(at.file.lineText(firstLine(at)))))
    return undefined;
  const words = new Set(text.match(/[\w-]+/g));
  return { file, kind: "a template", maySet: (name) => words.has(name) };
}

/** Whether a string of a sample is a blank to fill in, as `<region>` or `PROJECT_ID` is. */
export const isBlank = (text: string): boolean => /^(<[^<>]+>|([A-Z]+[_-])*(ID|NAME|PREFIX|SUFFIX|HERE))$/.test(text);

/** Whether a string of a file that does parse is only there to be replaced. */
export const isPlaceholder = (text: string): boolean =>
  /^(ENC\[AES256_GCM,.*\]|\{\{.*\}\}|#\{.*\}#?|__\w+__|\$\{[A-Z_\d]+(=.*)?\})$/.test(text);
