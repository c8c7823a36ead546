"""The AsyncAPI document against the official JSON Schema and the official parser, both fetched with npm."""

import json
import subprocess
import tempfile
from pathlib import Path

from jsonschema import Draft7Validator

from leadline.gateway.asyncapi import document

PACKAGES = ["@asyncapi/specs@6.11.1", "@asyncapi/parser@3.6.6"]
PARSE = """
const { Parser } = require("@asyncapi/parser");
new Parser().validate(require("fs").readFileSync("asyncapi.json", "utf8")).then((found) => {
  const errors = found.filter((each) => each.severity === 0);
  for (const each of errors.slice(0, 10)) console.error(each.path.join("."), each.message);
  process.exit(errors.length ? 1 : 0);
});
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder, written = Path(name), document()
        install = ["npm", "install", "--silent", "--ignore-scripts", "--no-audit", "--prefix", name, *PACKAGES]
        subprocess.run(install, check=True)
        schema = folder / f"node_modules/@asyncapi/specs/schemas/{written['asyncapi']}-without-$id.json"
        Draft7Validator(json.loads(schema.read_bytes())).validate(written)
        print(f"The schema of AsyncAPI {written['asyncapi']} accepts it, with {len(written['operations'])} operations.")
        (folder / "asyncapi.json").write_text(json.dumps(written))
        subprocess.run(["node", "-e", PARSE], cwd=folder, check=True)
        print("The parser finds no error.")
