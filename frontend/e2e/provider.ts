import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const encode = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");

/** An OpenID Connect provider on loopback, which approves whoever `claims` describes at the time. */
export async function startProvider(claims: Record<string, unknown>) {
  const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  let asked = new URLSearchParams();
  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? "", issuer);
    const answer = (body: object) => response.setHeader("Content-Type", "application/json").end(JSON.stringify(body));
    if (url.pathname === "/auth") {
      asked = url.searchParams;
      response.writeHead(302, { Location: `${asked.get("redirect_uri")}?code=1e3&state=${asked.get("state")}` }).end();
    } else if (url.pathname === "/token") {
      const sent = new URLSearchParams(await text(request));
      const proof = createHash("sha256")
        .update(sent.get("code_verifier") ?? "")
        .digest("base64url");
      const token = {
        iss: issuer,
        aud: asked.get("client_id"),
        exp: Date.now() / 1000 + 60,
        nonce: asked.get("nonce"),
        ...claims,
      };
      const signed = `${encode({ alg: "RS256" })}.${encode(token)}`;
      const id_token = `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
      const right = proof === asked.get("code_challenge") && sent.get("code") === "1e3";
      answer(right ? { access_token: "unused", id_token } : { error: "invalid_grant" });
    } else if (url.pathname === "/keys") {
      answer({ keys: [publicKey.export({ format: "jwk" })] });
    } else {
      answer({
        issuer,
        authorization_endpoint: `${issuer}/auth`,
        token_endpoint: `${issuer}/token`,
        jwks_uri: `${issuer}/keys`,
      });
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const issuer: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return issuer;
}
