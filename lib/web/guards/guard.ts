import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { CairnError } from "@/lib/contract/errors";
import type { Settings } from "@/lib/core/kernel/settings/settings";
import { isCrossOrigin } from "./cross-origin";
import { browserOrigin, CLIENT_ADDRESS_HEADER, clientAddress, firstValue, PATH_HEADER } from "./forwarded";
import { type HostPolicy, isAllowedHost } from "./hosts";
import { contentSecurityPolicy, SECURITY_HEADERS, STRICT_TRANSPORT } from "./security-headers";

/** False means that the request was refused and has been answered. */
export type Guard = (request: IncomingMessage, response: ServerResponse) => boolean;

const SAFE_METHODS = new Set(["GET", "HEAD", "OPTIONS"]);

/** The checks and headers that every request gets, before the API or a page sees it. */
export function createGuard({ settings }: { settings: Settings }, { dev }: { dev: boolean }): Guard {
  const { publicUrl, allowedHosts, trustedProxies } = settings.accounts;
  const hosts: HostPolicy = { listenHost: settings.host, publicUrl, allowedHosts };

  return (request, response) => {
    const { headers } = request;
    const nonce = randomBytes(16).toString("base64");
    const policy = contentSecurityPolicy({ nonce, dev });
    response.setHeader("content-security-policy", policy);
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value);

    const origin = browserOrigin(headers, publicUrl);
    if (!origin || !isAllowedHost(headers.host ?? "", hosts) || !isAllowedHost(origin.host, hosts)) {
      const message =
        "This server does not answer to that host name. Add it to CAIRN_ALLOWED_HOSTS, or set CAIRN_PUBLIC_URL.";
      return refuse(response, new CairnError("forbidden", message));
    }
    if (isForged(request, origin)) {
      const message =
        "This request came from another site's page. Send an API key, or use the dashboard. Behind a proxy, set CAIRN_PUBLIC_URL.";
      return refuse(response, new CairnError("forbidden", message));
    }

    if (origin.protocol === "https:") response.setHeader("strict-transport-security", STRICT_TRANSPORT);
    // Next takes the nonce for its scripts from the request's copy of the policy.
    headers["content-security-policy"] = policy;
    headers["x-forwarded-host"] = origin.host;
    headers["x-forwarded-proto"] = origin.protocol.slice(0, -1);
    headers[CLIENT_ADDRESS_HEADER] = clientAddress(request, trustedProxies);
    headers[PATH_HEADER] = request.url?.replace(/[?&]_rsc=[^&]*$/, "");
    return true;
  };
}

/** A browser never adds a key by itself, so a request that has one was not forged. */
function isForged({ method = "GET", headers }: IncomingMessage, origin: URL): boolean {
  const hasKey = headers["x-api-key"] !== undefined || /^bearer /i.test(headers.authorization ?? "");
  if (SAFE_METHODS.has(method) || hasKey) return false;
  return isCrossOrigin(
    { origin: headers.origin, fetchSite: firstValue(headers["sec-fetch-site"]) },
    origin.origin,
  );
}

function refuse(response: ServerResponse, error: CairnError): false {
  response.writeHead(error.status, { "content-type": "application/json", connection: "close" });
  response.end(JSON.stringify(error));
  return false;
}
