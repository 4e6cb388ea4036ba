import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, scan } from "../support/review.ts";
import { call, change, FAULTY, faults, outline, switched, trouble } from "../support/stacks.ts";

const [ON, OFF] = ["private = true\n", "private = false\n"];
const valueFor = (file, isOn) => (file.endsWith(".json") ? { private: isOn } : `private = ${isOn}\n`);

describe("the var files that Terraform loads by itself", () => {
  test.each([
    ["terraform.tfvars", "terraform.tfvars.json"],
    ["terraform.tfvars.json", "a.auto.tfvars"],
    ["a.auto.tfvars.json", "b.auto.tfvars"],
    ["Z.auto.tfvars", "a.auto.tfvars"],
  ])("%s gives way to %s", async (early, late) => {
    const files = (isOn) => ({
      "main.tf": switched(!isOn),
      [early]: valueFor(early, !isOn),
      [late]: valueFor(late, isOn),
    });
    expect([await faults(files(true)), await faults(files(false))]).toEqual([["new error ."], []]);
  });

  test("lie under each environment", async () => {
    const files = { "main.tf": switched("false"), "z.auto.tfvars": ON, "dev.tfvars": OFF, "prod.tfvars": "" };
    expect(await faults(files)).toEqual(["new error . prod.tfvars"]);
  });
});

describe("environments", () => {
  test("each other var file of a root is a run of its own", async () => {
    const files = {
      "app/main.tf": switched("false"),
      "app/eu.tfvars": ON,
      "app/us.tfvars": OFF,
      "app/envs/prod/terraform.tfvars.json": { private: true },
      "app/other/main.tf": "",
      "app/other/x.tfvars": ON,
    };
    expect((await faults(files)).sort()).toEqual([
      "new error app envs/prod/terraform.tfvars.json",
      "new error app eu.tfvars",
    ]);
  });

  test("a root that has them gets no bare run", async () => {
    expect(await faults({ "main.tf": switched("true"), "prod.tfvars": OFF })).toEqual([]);
  });

  test("a backend's settings are none", async () => {
    expect(await faults({ "main.tf": switched("true"), "backend.tfvars": 'bucket = "state"' })).toEqual([
      "new error .",
    ]);
  });

  test("nor are they where one of them is named like a variable", async () => {
    const code = `${switched("true")}\nvariable "region" {}\nterraform {\n  backend "s3" {}\n}\n`;
    const settings = 'region = "eu-west-1"\nbucket = "state"\n';
    const files = { "main.tf": code, "prod.tfvars": OFF };
    expect(await faults({ ...files, "prod-backend.tfvars": settings })).toEqual([]);
    expect(await faults({ ...files, "dev.tfvars": settings })).toEqual(["new error . dev.tfvars"]);
  });

  test("a change to one is new there, and placed on its line", async () => {
    const base = { "main.tf": switched("false"), "eu.tfvars": ON, "us.tfvars": OFF };
    const report = await change(base, { "us.tfvars": `# US\n${ON}` });
    expect(outline(report)).toEqual(["existing error . eu.tfvars", "new error . us.tfvars"]);
    expect(report.findings).toContainEqual(expect.objectContaining({ file: "us.tfvars", line: 2 }));
  });

  test("an added one is new, though another is mended at once", async () => {
    const base = { "main.tf": switched("false"), "eu.tfvars": ON };
    expect(outline(await change(base, { "eu.tfvars": OFF, "us.tfvars": ON }))).toEqual(["new error . us.tfvars"]);
  });

  test("a renamed one keeps its findings, and a deleted one has them fixed", async () => {
    const base = { "main.tf": switched("false"), "eu.tfvars": ON, "us.tfvars": OFF };
    const renamed = await change(base, { "eu.tfvars": null, "envs/europe.tfvars": ON });
    expect([outline(renamed), renamed.fixed]).toEqual([["existing error . envs/europe.tfvars"], []]);
    const { fixed } = await change(base, { "eu.tfvars": null });
    expect(fixed).toContainEqual(expect.objectContaining({ rule: "wrong-endpoint", environment: "eu.tfvars" }));
  });

  test("deleting the last one makes a faulty default new", async () => {
    const report = await change({ "main.tf": switched("true"), "prod.tfvars": OFF }, { "prod.tfvars": null });
    expect(outline(report)).toEqual(["new error ."]);
  });

  test("turning one into terraform.tfvars keeps its findings", async () => {
    const report = await change(
      { "main.tf": switched("false"), "prod.tfvars": ON },
      { "prod.tfvars": null, "terraform.tfvars": ON },
    );
    expect([outline(report), report.fixed]).toEqual([["existing error ."], []]);
  });
});

describe("named var files", () => {
  const files = {
    "a/main.tf": switched("false"),
    "a/own.tfvars": ON,
    "b/main.tf": switched("false"),
    "c/main.tf": FAULTY,
    "vars/on.tfvars": ON,
    "vars/off.tfvars": OFF,
  };

  test.each([
    [["vars/on.tfvars"], ["a vars/on.tfvars", "b vars/on.tfvars", "c"]],
    [["b=vars/on.tfvars"], ["a own.tfvars", "b vars/on.tfvars", "c"]],
    [["./a/=vars/off.tfvars"], ["c"]],
    [["a=vars/on.tfvars,vars/off.tfvars"], ["c"]],
    [["a=vars/off.tfvars,a/own.tfvars"], ["a vars/off.tfvars,own.tfvars", "c"]],
    [
      ["a=vars/off.tfvars", "a=vars/on.tfvars"],
      ["a vars/on.tfvars", "c"],
    ],
  ])("%j", async (varFiles, runs) => {
    expect(await faults(files, { varFiles })).toEqual(runs.map((run) => `new error ${run}`));
  });

  test.each(["missing.tfvars", "nowhere=vars/on.tfvars", "vars/other.tfvars", "a=vars/broken.tfvars"])(
    "%s is an error",
    async (given) => {
      const more = { "vars/other.tfvars": "size = 1", "vars/broken.tfvars": "private = = 1" };
      const report = await scan({ ...files, ...more }, { varFiles: [given] });
      expect(trouble(report)).toEqual([expect.stringContaining(`error ${given.split("=").at(-1)}`)]);
    },
  );

  test("may lie outside the repository, and then count for the base too", async () => {
    const outside = join(folderWith({ "prod.tfvars": ON }), "prod.tfvars");
    const report = await change({ "main.tf": switched("false") }, { "more.tf": "" }, { varFiles: [outside] });
    expect(outline(report)).toEqual([expect.stringMatching(/^existing error \. .*prod\.tfvars$/)]);
  });

  test("a change to one reaches its root", async () => {
    const report = await change(files, { "vars/off.tfvars": ON }, { varFiles: ["b=vars/off.tfvars"] });
    expect([outline(report), report.diagnostics]).toEqual([["new error b vars/off.tfvars"], []]);
  });

  test("one that the change adds is not given to the base", async () => {
    const report = await change(files, { "vars/new.tfvars": ON }, { varFiles: ["b=vars/new.tfvars"] });
    expect(outline(report)).toEqual(["new error b vars/new.tfvars"]);
  });

  test("a changed var file that reaches no root is listed as not read", async () => {
    expect(trouble(await change(files, { "vars/off.tfvars": ON }))).toEqual(["warning vars/off.tfvars"]);
  });
});

describe("a root whose inputs are kept elsewhere", () => {
  const unit = (source) => `terraform {\n  source = "${source}"\n}\n`;

  const DEPLOYED = 'terraform {\n  backend "gcs" {}\n}\n';

  describe.each([
    ["cloud", { "stacks/gke/backend.tf": "terraform {\n  cloud {}\n}" }],
    ["a remote backend", { "stacks/gke/backend.tf": 'terraform {\n  backend "remote" {}\n}' }],
    ["a variable that nothing sets", { "stacks/gke/backend.tf": `${DEPLOYED}variable "project" {}` }],
    ["a git source", { "live/prod/terragrunt.hcl": unit("git::git@example.com:org/infra.git//stacks/gke?ref=v1") }],
    ["an included source", { "live/prod/eu/terragrunt.hcl": "", "live/gke.hcl": unit("../../../stacks/gke") }],
  ])("by %s", (_, files) => {
    test("has at most a warning for what rests on a default", async () => {
      expect(await faults({ ...files, "stacks/gke/main.tf": switched("true") })).toEqual(["new warning stacks/gke"]);
    });
  });

  const remote = { "backend.tf": "terraform {\n  cloud {}\n}" };

  test("keeps its errors where no default has a part, or a var file is named", async () => {
    expect(await faults({ ...remote, "main.tf": FAULTY })).toEqual(["new error ."]);
    const named = await faults({ ...remote, "main.tf": switched("true"), "a.tfvars": "" }, { varFiles: ["a.tfvars"] });
    expect(named).toEqual(["new error . a.tfvars"]);
  });

  test.each([
    ["is a secret", { "more.tf": `${DEPLOYED}variable "token" { sensitive = true }` }],
    [
      "a var file leaves out",
      { "more.tf": `${DEPLOYED}variable "a" {}\nvariable "b" {}`, "terraform.tfvars": "a = 1" },
    ],
    ["belongs to code with no backend", { "more.tf": 'variable "project" {}' }],
  ])("is not one whose unset variable %s", async (_, files) => {
    expect(await faults({ ...files, "main.tf": switched("true") })).toEqual(["new error ."]);
  });

  const beside = (...names) => Object.fromEntries(names.map((name) => [`${name}/main.tf`, ""]));

  test.each([
    ["warning", "a README", { "s3/README.md": "" }],
    ["warning", "many folders beside it", beside("dns", "nat", "sql", "vpc")],
    ["error", "a few folders beside it", beside("dns", "nat", "sql")],
    ["error", "a README and a provider", { "s3/README.md": "", "s3/provider.tf": 'provider "aws" {}' }],
  ])("gives one %s for a default of a module with %s", async (severity, _, files) => {
    const code = `variable "vpc_id" {}
variable "private_dns" { default = true }
resource "aws_vpc_endpoint" "s3" {
  service_name        = "com.amazonaws.eu-west-1.s3"
  route_table_ids     = ["rtb-1"]
  private_dns_enabled = var.private_dns
}`;
    const { findings } = await scan({ ...files, "s3/main.tf": code });
    expect(findings.map((each) => `${each.severity} ${each.rule}`)).toEqual([`${severity} private-mode-conflict`]);
  });

  test("counts the default of its provider's region", async () => {
    const code = `variable "region" { default = "us-east-1" }
provider "aws" { region = var.region }
resource "aws_vpc_endpoint" "main" { service_name = "com.amazonaws.eu-central-1.s3" }`;
    const severityIn = async (files) =>
      (await scan({ ...files, "main.tf": code })).findings.find(({ rule }) => rule === "private-mode-conflict")
        .severity;
    expect([await severityIn({}), await severityIn(remote)]).toEqual(["error", "warning"]);
  });

  test("is not one with another backend, also by an override file", async () => {
    const files = {
      ...remote,
      "backend_override.tf": 'terraform {\n  backend "gcs" {}\n}',
      "main.tf": switched("true"),
    };
    expect(await faults(files)).toEqual(["new error ."]);
  });

  test.each([
    ["beside it", "stacks/gke", ""],
    ["with a relative source", "live/prod", unit("../../stacks//gke")],
    ["with a computed source", "live/prod", unit("${get_repo_root()}/stacks/gke")],
  ])("is not one with a Terragrunt unit %s, whose inputs are known", async (_, folder, text) => {
    const files = { [`${folder}/terragrunt.hcl`]: text, "stacks/gke/main.tf": switched("true") };
    expect(await faults(files)).toEqual([`new error ${folder}`]);
  });
});

describe("what a library leaves on by default", () => {
  const eks = `variable "public" { default = null }
resource "aws_eks_cluster" "main" {
  vpc_config {
    endpoint_private_access = true
    endpoint_public_access  = var.public
  }
}`;
  const severities = async (files) =>
    (await scan(files)).findings.filter(({ rule }) => rule === "public-access-left-on").map(({ severity }) => severity);

  test("is a notice, and a warning in a stack that is deployed", async () => {
    expect(await severities({ "modules/eks/main.tf": eks })).toEqual(["notice"]);
    expect(await severities({ "main.tf": eks, "examples/a/main.tf": call("../..", "public = false") })).toEqual([
      "notice",
    ]);
    expect(await severities({ "envs/prod/main.tf": eks })).toEqual(["warning"]);
  });

  test("is a notice in a folder beside the modules of a root, unless that has a state or inputs", async () => {
    const files = { "infra/main.tf": call("./dns", ""), "infra/dns/main.tf": "", "infra/eks/main.tf": eks };
    expect(await severities(files)).toEqual(["notice"]);
    expect(await severities({ ...files, "infra/main.tf": "" })).toEqual(["warning"]);
    expect(await severities({ ...files, "infra/eks/terraform.tfvars": "" })).toEqual(["warning"]);
    expect(await severities({ ...files, "infra/eks/state.tf": 'terraform {\n  backend "s3" {}\n}' })).toEqual([
      "warning",
    ]);
  });
});
