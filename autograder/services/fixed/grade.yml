# Grades the repositories listed in repositories/ASSIGNMENT.csv with the hidden suites.
# Start it from the Actions tab. The marks and feedback are in the run's artifact.
name: Grade a class

on:
  workflow_dispatch:
    inputs:
      assignment:
        description: The assignment's name
        required: true
      deadline:
        description: "Such as 2027-02-03 23:59 -05:00. Empty: the latest commit. A listed commit wins."
        required: false
      trust_commit_dates:
        description: Go by commit dates, which students can set. For repositories that are not on GitHub.
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    env:
      ASSIGNMENT: ${{ inputs.assignment }}
    steps:
      - name: Refuse to publish marks
        env:
          PRIVATE: ${{ github.event.repository.private }}
        run: |
          if [ "$PRIVATE" != true ]; then
            echo "::error::This repository holds solutions and would show marks. Make it private."
            exit 1
          fi
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install what Arad needs
        run: |
          python -m pip install --quiet -r .github/arad/requirements.txt
          if [ -f requirements.txt ]; then python -m pip install --quiet -r requirements.txt; fi
      - name: Fetch the repositories
        env:
          DEADLINE: ${{ inputs.deadline }}
          TRUST_DATES: ${{ inputs.trust_commit_dates }}
          TOKEN: ${{ secrets.STUDENT_REPOSITORIES_TOKEN }}
          # git offers the token to this server alone, whatever addresses the list holds.
          GIT_CONFIG_COUNT: "1"
          GIT_CONFIG_KEY_0: credential.${{ github.server_url }}.helper
          GIT_CONFIG_VALUE_0: '!f() { echo username=x-access-token; echo "password=$TOKEN"; }; f'
        # Status 1 means that some were not fetched. The rest are graded, and the last step fails.
        run: |
          options=()
          if [ "$TRUST_DATES" = true ]; then options=(--trust-commit-dates); fi
          python .github/arad/arad.py fetch "repositories/$ASSIGNMENT.csv" "${options[@]}" \
            --out "$RUNNER_TEMP/class" --deadline "$DEADLINE" || [ $? = 1 ]
      - name: Grade
        # The course's staff/ASSIGNMENT folder, if it has one, holds the policy and the staff's sheets.
        run: |
          mkdir -p "$RUNNER_TEMP/marks"
          if [ -d "staff/$ASSIGNMENT" ]; then cp -r "staff/$ASSIGNMENT" "$RUNNER_TEMP/marks/staff"; fi
          python .github/arad/arad.py grade "$ASSIGNMENT" "$RUNNER_TEMP/class" --out "$RUNNER_TEMP/marks"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && github.event.repository.private }}
        with:
          name: marks-${{ inputs.assignment }}
          # The result store, which `arad replay` reads, is in marks/.arad.
          include-hidden-files: true
          path: |
            ${{ runner.temp }}/marks
            ${{ runner.temp }}/class
            ${{ runner.temp }}/class-commits.csv
      - name: Report those not fetched
        run: |
          cd "$RUNNER_TEMP/class"
          if compgen -G '*.not-fetched' > /dev/null; then
            echo "::error::Some repositories were not fetched. See class-commits.csv in the artifact."
            exit 1
          fi
