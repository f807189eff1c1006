# Copy this to .gitlab-ci.yml, with this folder's other files at the root of your repository.
default:
  image: eclipse-temurin:17-jdk
  before_script:
    - apt-get update -q && apt-get install -y -q curl python3
    - mkdir /opt/trialgate && curl -fsSL "$TRIALGATE_ARCHIVE" | tar -xz -C /opt/trialgate --strip-components 1
    - export PATH="/opt/trialgate/bin:$PATH"
  artifacts:
    when: always
    paths: [reports/]
    reports:
      junit: reports/junit.xml

# Only pass and ungated exit 0, so an inconclusive run fails its job too.
pull-request:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - sh gate.sh --quick --baseline branch:main
  after_script:
    - python3 comment.py

main:
  rules:
    - if: $CI_COMMIT_BRANCH == "main"
  script:
    - sh gate.sh --baseline branch:main

# RECEIPT_KEY is a protected variable of the type File, so that no merge request can read it.
release:
  rules:
    - if: $CI_COMMIT_TAG
  script:
    - sh gate.sh --manifest manifest.json --holdout --baseline branch:main
    - trialgate promote "$(cat reports/run-id)" --approver "$GITLAB_USER_LOGIN"
    - trialgate receipt "$(cat reports/run-id)" --key "$RECEIPT_KEY" -o reports/receipt.json

deploy:
  stage: deploy
  needs: [release]
  rules:
    - if: $CI_COMMIT_TAG
  script:
    - trialgate verify eval.yaml --receipt reports/receipt.json --public-key receipt.pub
    # Your deployment goes here.
