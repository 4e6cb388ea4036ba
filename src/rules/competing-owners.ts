import type { Relation } from "../model/resources/model.ts";
import type { Resource } from "../model/resources/resource.ts";
import type { Claim, Clash, Hold } from "../model/schema/facts.ts";
import { aboutResource, defineRule } from "./rule.ts";

type Rival = Omit<Hold, "key">;

const holdsOf = (resource: Resource): readonly Hold[] => resource.facts.manages?.(resource) ?? [];
const soleClaimsOf = (resource: Resource): Claim[] =>
  resource.facts.claims?.(resource).filter(({ scope }) => scope === "sole") ?? [];

const MANAGERS: Relation = {
  name: "managers",
  applies: (_, facts) => facts.manages !== undefined,
  keysOf: (each) => holdsOf(each).map(({ key }) => key),
};
const SOLE_OWNERS: Relation = {
  name: "sole owners",
  applies: (_, facts) => facts.claims !== undefined,
  keysOf: (each) => soleClaimsOf(each).map(({ key }) => key),
};

export const competingOwners = defineRule({
  id: "competing-owners",
  summary: "Two things manage one endpoint setting, and each apply undoes the other.",
  resources: {
    having: ["claims"],
    havingForOtherInputs: ["clashWithOtherInputs"],
    *check(resource, { inputs }) {
      // A plan shows values, and not who wrote them.
      for (const claim of (resource.block && resource.facts.claims?.(resource)) ?? []) {
        const rivals = rivalsOf(resource, claim);
        const [rival] = rivals;
        const clash = rival && claim.clash();
        if (!rival || !clash) continue;
        const severity = clash.ifSame && agree(clash, rivals) ? clash.ifSame : clash.severity;
        if (severity === "off") continue;
        const other = rival.setting.resource;
        const pair =
          other.blockAddress === resource.blockAddress
            ? `Two instances of ${resource.label}`
            : other.label === resource.label
              ? `Two resources of ${resource.label}`
              : `${resource.label} and ${other.label}`;
        const fault = aboutResource(resource, {
          ...clash,
          severity,
          cause: `${pair} both manage ${clash.what}.`,
          settings: [clash.setting, rival.setting],
        });
        const notes = [{ span: rival.setting.span, message: `${other.label} manages it too` }];
        // A rival that only some inputs create is no fault of the others.
        const involves = inputs.isOpen ? [resource] : fault.involves;
        yield { ...fault, involves, variant: clash.what, otherInputs: resource.facts.clashWithOtherInputs, notes };
      }
    },
  },
});

function rivalsOf({ model, address }: Resource, claim: Claim): readonly Rival[] {
  const { scope, key } = claim;
  if (claim.rivals) return claim.rivals();
  if (scope === "inline")
    return model
      .find(MANAGERS, key)
      .flatMap(holdsOf)
      .filter((hold) => hold.key === key);
  // Of two sole owners, the later one reports.
  const earlier = model.find(SOLE_OWNERS, key).filter((other) => other.address < address);
  return earlier.flatMap(soleClaimsOf).flatMap((other) => (other.key === key && other.clash()) || []);
}

function agree(own: Clash, rivals: readonly Rival[]): boolean {
  const listed = own.elements?.flatMap(({ symbol }) => symbol ?? []);
  if (listed) return rivals.every(({ value }) => value?.symbol !== undefined && listed.includes(value.symbol));
  const symbolsOf = ({ value }: Rival): (string | undefined)[] =>
    value?.symbol === undefined ? (value?.each.map(({ symbol }) => symbol) ?? []) : [value.symbol];
  const valuesOf = (holds: readonly Rival[]): string => [...new Set(holds.flatMap(symbolsOf))].sort().join();
  return valuesOf([own]) !== "" && valuesOf([own]) === valuesOf(rivals);
}
