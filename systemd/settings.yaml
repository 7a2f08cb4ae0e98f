# The service's settings. docs/commands.md lists them all.
# After changing the domain or its vocabulary: systemctl reload edgedial. After any other change: restart.
version: 1
domain: home
# microphone: ReSpeaker   # a part of its name
# channel: 0
# voice: espeak-ng
