#!/bin/sh
# Prints the last answer in answers.txt whose keyword is in the question.
awk -F '|' 'NR == FNR { question = tolower($0); next } index(question, $1) { answer = $2 } END { print answer }' - answers.txt
