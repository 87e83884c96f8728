import type { TypedDocumentString } from "./generated/graphql";

const url = process.env.EPIGRAPH_URL ?? "http://127.0.0.1:8000/graphql";

/** The document decides the types of both the variables and the result. */
export async function send<Result, Variables>(
  query: TypedDocumentString<Result, Variables>,
  variables: Variables,
): Promise<Result> {
  const advice = "Is `make demo` running, and EPIGRAPH_KEY its key?";
  const response = await fetch(url, {
    method: "POST",
    headers: { Authorization: `Bearer ${process.env.EPIGRAPH_KEY ?? ""}`, "Content-Type": "application/json" },
    body: JSON.stringify({ query, variables }),
  }).catch((cause) => {
    throw new Error(`${url}: no answer. ${advice}`, { cause });
  });
  if (!response.ok) throw new Error(`${url}: ${response.statusText}. ${advice}`);
  const body = (await response.json()) as { data: Result; errors?: { message: string }[] };
  accepted(body);
  return body.data;
}

/** A mutation is refused in its payload's `errors`. */
export function accepted({ errors }: { errors?: { message: string }[] }): void {
  if (errors?.[0]) throw new Error(errors[0].message);
}
