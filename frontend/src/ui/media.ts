import { body, client } from "@/api/client";

/** Stores a picture or a recording, and returns its address. */
export async function uploadMedia(file: Blob): Promise<string> {
  const headers = { "Content-Type": "application/octet-stream" };
  return (await body(client.POST("/api/v1/media", { body: "", bodySerializer: () => file, headers }))).address;
}
