pages:
  consent: |
    # Consent
  debrief: |
    # Thank you
words:
  continue: Continue
