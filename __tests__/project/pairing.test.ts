import { describe, expect, test } from "vitest";
import { eks, news, switchedEks } from "../support/eks.ts";
import { scan } from "../support/review.ts";
import { change } from "../support/stacks.ts";

const OPENED = "error endpoint-opened";

describe("environments", () => {
  test("a first var file does not hide an opening", async () => {
    const report = await change({ "main.tf": eks(false) }, { "main.tf": eks(true), "secrets.tfvars": "" });
    expect(news(report)).toEqual([`${OPENED} . secrets.tfvars`]);
  });

  const two = { "main.tf": switchedEks, "prod.tfvars": "public = false\n", "dev.tfvars": "public = false # dev\n" };

  test.each([
    ["renamed and opened", { "production.tfvars": "public = true\n" }, [`${OPENED} . production.tfvars`]],
    ["only renamed", { "production.tfvars": "public = false\n" }, []],
    ["converted and opened", { "prod.tfvars.json": { public: true } }, [`${OPENED} . prod.tfvars.json`]],
    ["only converted", { "prod.tfvars.json": { public: false } }, []],
  ])("one that is %s", async (_, edits, expected) => {
    expect(news(await change(two, { "prod.tfvars": null, ...edits }))).toEqual(expected);
  });

  test("one that no longer sets any variable falls back to the default", async () => {
    const code = (name) => `variable "${name}" { default = true }\n${eks(`var.${name}`)}`;
    const base = { "main.tf": code("p"), "a.tfvars": "p = false\n", "b.tfvars": "p = false\n" };
    const report = await change(base, { "main.tf": code("q"), "b.tfvars": "q = false\n" });
    expect(news(report)).toEqual([`${OPENED} . a.tfvars`]);
  });

  test("one that is deleted is named", async () => {
    const { diagnostics } = await change(two, { "dev.tfvars": null });
    expect(diagnostics).toMatchObject([{ severity: "notice", message: expect.stringContaining("`dev.tfvars`") }]);
  });
});

describe("roots with the same code", () => {
  const root = (folder, name, isPublic) => ({
    [`envs/${folder}/main.tf`]: `variable "name" {}\n${switchedEks}`,
    [`envs/${folder}/terraform.tfvars`]: `name = "${name}"\npublic = ${isPublic}\n`,
  });
  const base = { ...root("dev", "dev", true), ...root("prod", "prod", false) };

  test.each([
    ["both renamed", { ...root("sandbox", "dev", true), ...root("live", "prod", false) }, []],
    ["the closed one deleted, the open one renamed", root("play", "dev", true), []],
    ["the closed one renamed and opened", root("production", "prod", true), [`${OPENED} envs/production`]],
  ])("%s", async (_, head, expected) => expect(news(await scan(head, { base }))).toEqual(expected));

  const stored = (key, isPublic) =>
    `terraform {\n  backend "s3" {\n    bucket = "state"\n    key = "${key}"\n  }\n}\n${eks(isPublic)}`;

  test.each([
    ["the same state is the same root", "one", [`${OPENED} b`]],
    ["another state is another root", "two", []],
  ])("%s", async (_, key, expected) => {
    const report = await scan({ "b/main.tf": stored(key, true) }, { base: { "a/main.tf": stored("one", false) } });
    expect(news(report).filter((each) => each.startsWith(OPENED))).toEqual(expected);
  });

  test("a root with a backend stays one when another folder calls it", async () => {
    const caller = 'module "a" { source = "../a" }\n';
    const report = await change(
      { "a/main.tf": stored("one", false) },
      { "a/main.tf": stored("one", true), "b/main.tf": caller },
    );
    expect(news(report)).toContain(`${OPENED} a`);
  });
});

test.each([
  ["a stack", "envs", [`${OPENED} envs/second`]],
  ["an example", "examples", []],
])("%s that takes the place of one like it", async (_, folder, expected) => {
  const edits = { [`${folder}/first/main.tf`]: null, [`${folder}/second/main.tf`]: eks(true) };
  const found = news(await change({ [`${folder}/first/main.tf`]: eks(false) }, edits));
  expect(found.filter((each) => each.includes("endpoint-opened"))).toEqual(expected);
});

test.each([
  ["a stack", "envs", ["error endpoint-unreachable envs/second"]],
  ["an example", "examples", []],
])("%s that lacks an endpoint of the one whose place it takes", async (_, folder, expected) => {
  const vault = `resource "azurerm_key_vault" "main" {
  name                          = "shop"
  location                      = "westeurope"
  resource_group_name           = "shop"
  public_network_access_enabled = false
}\n`;
  const endpoint = `resource "azurerm_private_endpoint" "main" {
  private_service_connection { private_connection_resource_id = azurerm_key_vault.main.id }
}\n`;
  const edits = { [`${folder}/first/main.tf`]: null, [`${folder}/second/main.tf`]: vault };
  const found = news(await change({ [`${folder}/first/main.tf`]: vault + endpoint }, edits));
  expect(found.filter((each) => each.includes("endpoint-unreachable"))).toEqual(expected);
});
