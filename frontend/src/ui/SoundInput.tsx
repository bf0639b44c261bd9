import { Button, FileButton, Group } from "@mantine/core";
import { IconMicrophone, IconPlayerStopFilled, IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { ApiError } from "@/api/client";
import { t } from "@/i18n";
import { type Recording, record } from "@/question/speech";
import { uploadMedia } from "./media";
import { notifyError } from "./notify";

const longestSeconds = 300;

/** Records or uploads a sound. The value is its address. */
export function SoundInput({ value, onChange }: { value?: string; onChange(address?: string): void }) {
  const [recording, setRecording] = useState<Recording>();
  const upload = useMutation({
    mutationFn: uploadMedia,
    meta: { quiet: true },
    onSuccess: (address) => onChange(address),
  });
  useEffect(() => () => recording?.stop(), [recording]);
  async function start() {
    const started = await record(longestSeconds).catch(() => undefined);
    if (!started) {
      return notifyError(
        new ApiError(
          t(
            "The microphone is missing or not allowed. Browsers allow it only over HTTPS or on the server’s own computer.",
          ),
          "invalid",
        ),
      );
    }
    setRecording(started);
    upload.mutate(await started.done);
    setRecording(undefined);
  }
  return (
    <Group gap="xs">
      {recording ? (
        <Button color="red" leftSection={<IconPlayerStopFilled size={16} />} onClick={recording.stop}>
          {t("Stop recording")}
        </Button>
      ) : (
        <Button variant="default" leftSection={<IconMicrophone size={16} />} loading={upload.isPending} onClick={start}>
          {value ? t("Record again") : t("Record")}
        </Button>
      )}
      <FileButton
        accept="audio/*"
        inputProps={{ "aria-label": t("Sound file") }}
        onChange={(file) => file && upload.mutate(file)}
      >
        {(props) => (
          <Button variant="default" leftSection={<IconUpload size={16} />} {...props}>
            {t("Upload")}
          </Button>
        )}
      </FileButton>
      {value && (
        <>
          {/* biome-ignore lint/a11y/useMediaCaption: a caption would be the answer. */}
          <audio controls src={value} aria-label={t("The recording")} style={{ height: 36, maxWidth: "100%" }} />
          <Button variant="subtle" onClick={() => onChange(undefined)}>
            {t("Remove")}
          </Button>
        </>
      )}
    </Group>
  );
}
