import type { Resource } from "../resources/resource.ts";
import type { AddressRead } from "./address-read.ts";
import type { Consumer } from "./consumer.ts";

/** The addresses of a resource that the consumer's block read at the base, in the same role. */
export function earlierReadsOf({ deployment, address, role }: Consumer, owner: Resource): AddressRead[] {
  const { base, history } = deployment;
  const before = history.sinceBase(owner)?.before;
  if (!base || !before) return [];
  return [...base.readersOf(before)]
    .filter((reader) => reader.role === role && history.moves.followBlock(reader.address) === address)
    .flatMap(({ addressReads }) => addressReads.filter((read) => before.is(read.owner)));
}
