# Every key, and none at its default.
version: 1
domain: domains/home.yaml
arena: arena
asr: vosk
vosk_model: vosk-model
tracker: bert
model: bundles/nlu
confirm: always
threads: 1
address: jeeves
overhear: false
microphone: USB array
channel: 1
speaker: USB speaker
voice: voices/butler.onnx
voice_command: sh -c "cat > /dev/null"
socket: robot.sock
record: new-turns
record_mb: 2.5
