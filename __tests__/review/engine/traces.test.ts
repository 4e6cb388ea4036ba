import { expect, test } from "vitest";
import { scanWithoutFixes } from "../../support/review.ts";

const ENDPOINT = `variable "dns" { default = false }
resource "aws_vpc_endpoint" "logs" {
  vpc_id              = "vpc-1"
  service_name        = "com.amazonaws.eu-west-1.logs"
  vpc_endpoint_type   = "Interface"
  subnet_ids          = ["subnet-1"]
  private_dns_enabled = var.dns
}`;

async function stepsInCaller(input) {
  const call = `module "logs" {\n  source = "./logs"\n  ${input}\n}`;
  const { findings } = await scanWithoutFixes({ "main.tf": call, "logs/main.tf": ENDPOINT });
  return findings[0].trace.filter(({ file }) => file === "main.tf");
}

test("a trace names the call that leaves an input to its default", async () => {
  expect(await stepsInCaller("")).toMatchObject([{ line: 1, message: "`module.logs` does not set `dns`" }]);
});

test("and else the line that sets it", async () => {
  expect(await stepsInCaller("dns = false")).toMatchObject([{ line: 3 }]);
});

test("a change that makes an endpoint a gateway is where its missing route tables are reported", async () => {
  const code = (type) => `variable "type" {\n  default = "${type}"\n}
resource "aws_vpc_endpoint" "s3" {
  service_name      = "com.amazonaws.eu-west-1.s3"
  vpc_endpoint_type = var.type
  subnet_ids        = var.type == "Interface" ? ["subnet-1"] : null
}`;
  const { findings } = await scanWithoutFixes(code("Gateway"), { base: code("Interface") });
  expect(findings).toContainEqual(expect.objectContaining({ rule: "endpoint-unreachable", line: 2 }));
});

test("a second link to a zone is reported on the list that gains the zone", async () => {
  const link = (name, zones) => `resource "azurerm_private_dns_zone_virtual_network_link" "${name}" {
  for_each              = toset(${zones})
  private_dns_zone_name = each.key
  virtual_network_id    = "network"
}\n`;
  const files = (zones) => ({
    "main.tf": `variable "zones" {}\n${link("apps", "var.zones")}${link("shared", '["corp.example"]')}`,
    "terraform.tfvars": `zones = ${zones}\n`,
  });
  const { findings } = await scanWithoutFixes(files('["corp.example"]'), { base: files('["apps.example"]') });
  expect(findings).toContainEqual(expect.objectContaining({ rule: "private-mode-conflict", file: "terraform.tfvars" }));
});
