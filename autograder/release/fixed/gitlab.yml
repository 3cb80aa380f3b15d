# Runs the public tests on every push. Open the pipeline's Tests tab to read the feedback.
public-tests:
  image: python:3.12-slim
  timeout: 10 minutes
  interruptible: true
  script:
    - python -m pip install --quiet -r requirements.txt
    - python -m _arad.kit.ci gitlab
  artifacts:
    when: always
    reports:
      junit: report.xml
