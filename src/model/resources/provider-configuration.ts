// Which `provider` block a resource runs with.
import type { ModuleInstance } from "../../evaluate/instances/module-instance.ts";
import { keyOf } from "../../evaluate/values/symbol.ts";
import { NO_TRACE, type Trace } from "../../evaluate/values/trace.ts";
import type { Expression } from "../../hcl/syntax.ts";
import { stringOf, traversalOf } from "../../hcl/walk.ts";
import { providerName } from "../../terraform/module.ts";
import type { Resource } from "./resource.ts";

export interface ProviderConfiguration {
  /** As in `azurerm.hub`. */
  readonly name: string;
  /** Equal for equal values, known or not. Undefined where the argument, or the block that has it, is not written. */
  symbolOf(argument: string, nested?: string): string | undefined;
  traceOf(argument: string): Trace;
}

const nameIn = (node: Expression | undefined): string | undefined =>
  node && (stringOf(node) ?? traversalOf(node)?.join("."));

function configurationIn(module: ModuleInstance, name: string): ProviderConfiguration | undefined {
  const block = module.node.module.providers.find((each) => providerName(each) === name);
  // A block with only an alias is a module's old way to ask for one of its caller's.
  if (block && (!module.caller || block.attributes.size + block.blocks.length > Number(name.includes(".")))) {
    const symbolOf = (argument: string, nested?: string): string | undefined => {
      const body = module.bodyOf(block);
      const value = (nested ? body.nested(nested)?.bodies.at(-1) : body)?.attribute(argument);
      return value && keyOf(value);
    };
    const traceOf = (argument: string): Trace => module.bodyOf(block).attribute(argument)?.trace ?? NO_TRACE;
    return { name, symbolOf, traceOf };
  }
  if (!module.caller) return undefined;
  const passed = module.caller.body.block.attributes.get("providers")?.value;
  const item = passed?.kind === "object" ? passed.items.find(({ key }) => nameIn(key) === name) : undefined;
  const outer = item ? nameIn(item.value) : name.includes(".") ? undefined : name;
  return outer === undefined ? undefined : configurationIn(module.caller.module, outer);
}

/** Undefined where no block is written for it, as in a module that is read without its caller. */
export function providerConfigurationOf({ backing: { instance } }: Resource): ProviderConfiguration | undefined {
  if (!instance) return undefined;
  const { block, type } = instance.resource;
  const name = block.attributes.has("provider") ? nameIn(block.attributes.get("provider")?.value) : type.split("_")[0];
  return name === undefined ? undefined : configurationIn(instance.module, name);
}
