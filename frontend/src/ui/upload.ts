import { useQuery } from "@tanstack/react-query";
import { toBase64 } from "@/api/base64";
import { ApiError } from "@/api/client";
import { t } from "@/i18n";

/** A file that is ready to be sent. */
export interface ChosenFile {
  /** Tells two choices of one file apart. */
  chosenAt: number;
  file_name: string;
  file: string;
}

export async function readChosen(file: File, maxMegabytes: number): Promise<ChosenFile> {
  if (file.size > maxMegabytes * 2 ** 20) {
    throw new ApiError(t("A file is at most {{limit}} MB. Split this one.", { limit: maxMegabytes }), "too_large");
  }
  return { chosenAt: Date.now(), file_name: file.name, file: await toBase64(file) };
}

/** Asks what a file holds whenever it or the options change, and keeps the upload to commit. */
export function useFilePreview<Options extends object, Preview>(
  file: File | null,
  options: Options,
  ask: (upload: Options & { file: string }) => Promise<Preview>,
) {
  return useQuery({
    queryKey: ["file-preview", location.pathname, file?.name, file?.size, file?.lastModified, options],
    enabled: file !== null,
    gcTime: 0,
    staleTime: Infinity,
    queryFn: async () => {
      const upload = { ...options, file: file ? await toBase64(file) : "" };
      return { upload, preview: await ask(upload) };
    },
  });
}
