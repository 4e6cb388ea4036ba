// Settings that AWS lets a resource manage inline or through separate resources, but not in both ways.
import { ignoreChanges } from "../../model/remedies/remedies.ts";
import { candidatesOf } from "../../model/resources/origins.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type { Setting } from "../../model/resources/setting.ts";
import type { Claim, ResourceFacts } from "../../model/schema/facts.ts";
import { docs } from "../shared.ts";

interface Inline {
  readonly argument: string;
  /** As in "both manage its route tables". */
  readonly what: string;
  readonly help: string;
  /** Whether ignoring the argument is the one right fix. */
  readonly canIgnore?: boolean;
  /** What to compare with the values of the other owners, where that is not the argument's elements. */
  readonly valuesIn?: (setting: Setting) => Setting[];
}

/** Once it is set, even to `[]`, the argument owns the whole setting. */
export function inlineClaim(resource: Resource, { argument, what, help, canIgnore, valuesIn }: Inline): Claim {
  return {
    key: `${resource.id} ${argument}`,
    scope: "inline",
    clash() {
      const setting = resource.get(argument);
      if (setting.isIgnored || !setting.isWritten) return undefined;
      return {
        severity: "warning",
        ifSame: "notice",
        consequence: `Each apply will undo the previous one on ${resource.label}.`,
        what: `its ${what}`,
        help,
        fixes: canIgnore ? [ignoreChanges(setting)] : [],
        setting,
        elements: valuesIn ? valuesIn(setting) : setting.each,
      };
    },
  };
}

interface Ownership {
  readonly target: string;
  /** The argument that names the target. */
  readonly by: string;
  /** The target's own argument for the same setting. */
  readonly argument: string;
  readonly value: string;
}

export function separateOwner(type: string, { target, by, argument, value }: Ownership): ResourceFacts {
  return {
    types: [type],
    noun: "association",
    source: docs("aws", type.slice("aws_".length)),
    manages(resource) {
      const setting = resource.get(by);
      const owner = setting.referent(target);
      // Where a key that is not known picks the owner, it is enough that each of them has the argument.
      const owners = owner ? [owner] : candidatesOf(setting, target);
      if (!owner && !owners.every((each) => each.get(argument).isWritten)) return [];
      return owners.map(({ id }) => ({ key: `${id} ${argument}`, setting, value: resource.get(value) }));
    },
  };
}
