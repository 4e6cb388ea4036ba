import type { Consumer } from "../model/addresses/consumer.ts";
import type { Deployment } from "../model/deployment.ts";
import { recordOf } from "../model/paths/dns.ts";
import { twinsOf } from "../model/paths/entrances.ts";
import { renameZone, useZone } from "../model/remedies/zones.ts";
import type { Resource } from "../model/resources/resource.ts";
import { setTo } from "../model/remedies/remedies.ts";
import type { ZoneName } from "../model/schema/facts.ts";
import { aboutConsumer, aboutResource, defineRule, type Result } from "./rule.ts";

export const privateDnsWrongZone = defineRule({
  id: "private-dns-wrong-zone",
  summary: "A private zone is not the one that the service's name resolves through.",
  supersedes: ["endpoint-incomplete"],
  consumers: {
    roles: ["record", "record name"],
    about: ({ misfitIn }) => misfitIn !== undefined,
    *check(consumer) {
      const role = consumer.role === "record" ? "record" : "record name";
      for (const read of consumer.addressReads.filter(({ address }) => address.misfitIn)) {
        const record = recordOf(consumer);
        // A name that is only built from the service's name is the author's own.
        if (!record?.zoneName || (role === "record name" && !/^\*\.?$/.test(record.name.outline))) continue;
        const misfit = read.address.misfitIn?.(record.zoneName, role);
        if (!misfit) continue;
        const { rightZone, ...reason } = misfit;
        const zoneName = record.zone?.facts.zone?.(record.zone).name;
        const consequence = `Clients of ${read.owner.label} will never find the record ${consumer.label}.`;
        const fault = aboutConsumer(consumer, read, {
          ...reason,
          consequence,
          fixes: [...(reason.fixes ?? []), zoneName && rightZone ? setTo(zoneName, `"${rightZone}"`) : undefined],
          settings: zoneName ? [zoneName] : [],
        });
        yield { ...fault, at: zoneName?.span ?? fault.at, address: record.zone?.blockAddress ?? fault.address };
      }
    },
  },
  resources: {
    having: ["naming", "names hidden"],
    havingForOtherInputs: ["naming"],
    *check(resource, deployment) {
      const hidden = resource.pitfall("names hidden");
      if (hidden) yield aboutResource(resource.facts.record?.(resource).zone ?? resource, hidden);
      yield* misregistered(resource, deployment);
    },
  },
});

function* misregistered(resource: Resource, deployment: Deployment): Iterable<Result> {
  const { zones, registeredIn = [] } = resource.facts.naming?.(resource) ?? {};
  const [first] = registeredIn;
  const isRight = (name: string | undefined): boolean => name !== undefined && zones?.accepts(name) === true;
  if (!zones || !first || registeredIn.some(({ name }) => isRight(name))) return;
  const mayBeRight = ({ name, zone }: ZoneName): boolean =>
    name === undefined && !(zone && zones.rulesOut?.(zone.facts.zone?.(zone).name.outline ?? ""));
  const doubtful = registeredIn.filter(mayBeRight);
  if (doubtful.some(({ suggested = [] }) => suggested.length === 0 || suggested.some(isRight))) {
    // Any name may be given then, which says nothing.
    if (deployment.inputs.isOpen) return;
    yield {
      at: first.settings[0]?.span ?? resource.span,
      message: `${resource.label} needs the zone ${zones.expected}, and the name of the one that it gets is not known here.`,
    };
    return;
  }
  const mayMakeUp = (reader: Consumer): boolean => {
    const zone = reader.role === "record" ? recordOf(reader)?.zoneName : undefined;
    return (
      (reader.role === "record" || reader.role === "unread module") &&
      (zone === undefined || isRight(zone)) &&
      reader.uses(resource)
    );
  };
  if ([...deployment.readersOf(resource)].some(mayMakeUp)) return;
  // Some services have names in several zones, and get an endpoint for each.
  const isRegistered = (other: Resource): boolean =>
    (other.facts.naming?.(other)?.registeredIn ?? []).some(({ name }) => isRight(name));
  const hasTwin = twinsOf(resource).some(isRegistered);
  if (hasTwin && !zones.isOnlyOne) return;
  const settings = registeredIn.flatMap((zone) => zone.settings);
  const mayWork =
    hasTwin || doubtful.length > 0 || registeredIn.some(({ name }) => name !== undefined && zones.mayDoWith?.(name));
  const given = registeredIn.map(({ label, suggested: [likely] = [] }) =>
    likely ? `a zone that the code names as if it were \`${likely}\`` : `the zone ${label}`,
  );
  const fault = aboutResource(resource, {
    severity: mayWork ? "warning" : "error",
    consequence: `Clients ${mayWork ? "may" : "will"} not find ${resource.label} by name.`,
    cause: `It is given ${given.join(" and ")}, but clients look it up in ${zones.expected}.`,
    help: `Use a zone named ${zones.expected}.`,
    settings,
    fixes: zones.exact ? [useZone(resource, first, zones.exact), renameZone(first, zones.exact)] : [],
  });
  // A zone whose name is a literal is wrong whichever switches bring it in.
  const isFixed = registeredIn.every(
    ({ zone }) => zone?.facts.zone?.(zone).name.written?.attribute?.value.kind === "literal",
  );
  yield { ...fault, otherInputs: isFixed ? "warning" : undefined };
}
