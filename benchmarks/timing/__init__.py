"""Response-time error and displayed-duration error, beside jsPsych."""
