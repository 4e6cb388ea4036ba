import { expect, test } from "vitest";
import { scanWithoutFixes } from "../../support/review.ts";
import { spread } from "../../support/twins.ts";

const REMOTE = "terraform { cloud {} }";
const vault = (count) => `
  variable "private_link" { default = false }
  variable "secrets" { default = true }
  resource "azurerm_key_vault" "main" { public_network_access_enabled = false }
  resource "azurerm_key_vault_secret" "main" { count = var.secrets ? 1 : 0; key_vault_id = azurerm_key_vault.main.id }
  resource "azurerm_private_endpoint" "main" {
    count = ${count}
    private_service_connection { private_connection_resource_id = azurerm_key_vault.main.id; subresource_names = ["vault"] }
  }`;
const OPTIONAL = vault("var.private_link ? 1 : 0");

async function unreachable(hcl, files = {}) {
  const { findings } = await scanWithoutFixes({ "main.tf": spread(hcl), ...files });
  const [finding, ...others] = findings.filter(({ rule }) => rule === "endpoint-unreachable");
  expect(others).toEqual([]);
  return finding;
}

test("a default that leaves the way in out is named, and may be overridden", async () => {
  const { severity, trace } = await unreachable(REMOTE + OPTIONAL);
  expect(severity).toBe("warning");
  expect(JSON.stringify(trace)).toContain("`private_link` keeps its default, `false`");
});

test.each([
  ["the inputs are not elsewhere", OPTIONAL, {}],
  ["a var file leaves it out", REMOTE + OPTIONAL, { "terraform.tfvars": "private_link = false" }],
  ["no input adds it", REMOTE + vault("0"), {}],
])("it stays an error if %s", async (_, hcl, files) => {
  expect((await unreachable(hcl, files)).severity).toBe("error");
});

test.each([
  ["notice", "an input adds the missing rule", "length(var.clients)"],
  ["warning", "none does", "0"],
])("a warning in a library is a %s if %s", async (severity, _, count) => {
  const code = `
    variable "clients" { default = [] }
    resource "aws_security_group" "main" {}
    resource "aws_security_group_rule" "main" {
      count = ${count}; security_group_id = aws_security_group.main.id
      type = "ingress"; protocol = "tcp"; from_port = 27017; to_port = 27017; cidr_blocks = ["10.0.0.0/8"]
    }
    resource "aws_docdb_cluster" "main" { vpc_security_group_ids = [aws_security_group.main.id] }`;
  expect((await unreachable("", { "modules/db/main.tf": spread(code) })).severity).toBe(severity);
});
